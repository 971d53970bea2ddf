#pragma once

#include <memory>
#include <vector>

#include "app/render/draw_list.h"
#include "app/render/gl.h"
#include "app/render/live_scene.h"

namespace topple::app {

/// Rasterises the bodies: their depth, and for the camera the ids of their pieces and triangles.
class BodyPass {
 public:
  BodyPass();

  /// Brings the buffers up to date and binds them. A few new bodies, or a new ghost, cost nothing for each old body.
  void prepare(const LiveScene& live, const std::shared_ptr<const Scene>& ghost, Vec3 eye);
  /// Into `framebuffer`, which is bound.
  void draw(int view, Vec3 forward, GLuint framebuffer) const;

 private:
  struct Contents {
    int edition = -1;
    std::size_t bodies = 0;
    std::size_t shapes = 0;
    std::shared_ptr<const Scene> ghost;
    bool operator==(const Contents&) const = default;
  };
  /// A draw list whose pieces are in the buffer.
  struct Run {
    Batch boxes;
    Batch rounded;
    gl::Object commands;
    int command_count = 0;
    int end_piece = 0;
  };
  struct WallPiece {
    int body = 0;
    std::uint32_t index = 0;
    std::uint32_t hidden_in = 0;
  };

  void upload(const LiveScene& live, const Contents& contents);
  void upload_shapes(const Scene& scene, std::size_t known, const Scene* ghost);
  void settle(const LiveScene& live, std::size_t spare_pieces);
  [[nodiscard]] Run upload_run(const DrawList& list) const;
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
  int settled_bodies_ = 0;
  std::size_t spare_pieces_ = 0;
  Run settled_;
  Run recent_;  ///< the bodies added since, and the ghost
  std::vector<WallPiece> walls_;
};

}  // namespace topple::app
