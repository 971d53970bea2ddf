#pragma once

#include <memory>
#include <span>

#include "app/render/depth_target.h"
#include "app/render/layer.h"
#include "app/render/line_pass.h"
#include "app/render/renderer.h"

namespace topple::app {

/// Draws over the lit `picture`, whose depths are in `scene`.
class LayerPass {
 public:
  void draw_layers(std::span<const std::shared_ptr<Layer>> layers, GLuint picture, const DepthTarget& scene,
                   const PassHook& begin) const;
  static void draw_lines(const LinePass& lines, GLuint picture, const DepthTarget& scene, const PassHook& begin);

 private:
  gl::Program restore_depth_{{"screen.vert"}, {"restore_depth.frag"}};
  gl::Object no_vertices_ = gl::make_vertex_array();
};

}  // namespace topple::app
