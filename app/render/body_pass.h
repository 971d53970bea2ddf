#pragma once

#include "app/render/depth_target.h"
#include "app/render/draw_buffer.h"
#include "app/render/piece_store.h"
#include "app/render/renderer.h"

namespace topple::app {

/// Draws the culler's lists, with the rasteriser and with compute shaders.
class BodyPass {
 public:
  BodyPass(const PieceStore& pieces, const DrawBuffer& lists);

  /// Which of a view's large pieces to draw. With both, the clear ones go through a sieve, to cast light shadows.
  enum class Pieces : std::uint8_t { solid, clear, both };

  /// The large pieces, into an emptied target. If that has splats, its images are left bound for them.
  /// With `DrawMethod::compute`, only triangles go to the rasteriser.
  void draw_large(int view, Pieces which, Vec3 forward, const DepthTarget& target, DrawMethod method);
  void splat_depths(int view) const { splat(view, false); }
  /// Once all the camera's depths are there.
  void splat_ids() const { splat(camera_view, true); }

 private:
  struct Programs {
    explicit Programs(std::string_view variant);

    gl::Program box;
    gl::Program rounded;
    gl::Program polyhedron;
  };

  void draw_primitives(int list, const Programs& programs, Vec3 forward) const;
  void draw_triangles(int list, const Programs& programs, const DepthTarget& target) const;
  /// Binds the number of those commands that are worth running.
  void count_draws(int first_word, int commands) const;
  void draw_tiles(int view, std::span<const int> lists, const DepthTarget& target, bool has_raster);
  void splat(int view, bool writes_ids) const;

  const PieceStore* pieces_;
  const DrawBuffer* lists_;
  Programs solid_{"solid.glsl"};
  Programs sieved_{"sieve.glsl"};
  gl::Program outline_{{"outline.comp"}};
  gl::Program tiles_{{"tiles.comp"}};
  gl::Program splat_{{"splat.comp"}};
  gl::Program count_draws_{{"count_draws.comp"}};
  gl::Object draw_count_ = gl::make_buffer(sizeof(int));
  gl::Object outlines_;
  int outline_room_ = 0;
  gl::Object box_corners_;
  gl::Object box_vertices_ = gl::make_vertex_array();
  gl::Object polyhedron_vertices_ = gl::make_vertex_array();
};

}  // namespace topple::app
