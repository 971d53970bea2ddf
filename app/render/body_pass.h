#pragma once

#include <optional>
#include <vector>

#include "app/render/draw_list.h"
#include "app/render/gl.h"
#include "app/render/live_scene.h"

namespace topple::app {

/// Rasterises the bodies: their depth, and for the camera the ids of their pieces and triangles.
class BodyPass {
 public:
  BodyPass();

  /// Brings the buffers up to date and binds them. Unless the scene has changed, this does no work per body.
  void prepare(const LiveScene& live, std::optional<int> ghost_shape, Vec3 eye);
  /// Into `framebuffer`, which is bound.
  void draw(int view, Vec3 forward, GLuint framebuffer) const;

 private:
  struct Contents {
    int edition = -1;
    std::size_t bodies = 0;
    std::optional<int> ghost_shape;
    bool operator==(const Contents&) const = default;
  };
  struct WallPiece {
    std::uint32_t index = 0;
    std::uint32_t hidden_in = 0;
  };

  void upload(const LiveScene& live, const Contents& contents);
  void hide_walls(std::span<const Wall> walls, Vec3 eye);

  gl::Object box_program_;
  gl::Object rounded_program_;
  gl::Object polyhedron_program_;
  gl::Object box_corners_;
  gl::Object box_vertices_ = gl::make_vertex_array();
  gl::Object polyhedron_vertices_ = gl::make_vertex_array();

  Contents contents_;
  ShapeTable shapes_;
  gl::Object pieces_;
  gl::Object points_;
  gl::Object corners_;
  gl::Object commands_;
  Batch boxes_;
  Batch rounded_;
  int command_count_ = 0;
  std::vector<WallPiece> walls_;
};

}  // namespace topple::app
