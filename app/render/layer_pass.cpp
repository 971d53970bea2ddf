#include "app/render/layer_pass.h"

namespace topple::app {
namespace {

/// With the state that layers are promised.
void start_drawing_over(const gl::Object& framebuffer, ImageSize size) {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.id());
  glViewport(0, 0, size.width, size.height);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_GREATER);
  glDepthMask(GL_FALSE);
  glEnable(GL_BLEND);
  glBlendEquation(GL_FUNC_ADD);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

}  // namespace

void LayerPass::draw_layers(std::span<const std::shared_ptr<Layer>> layers, GLuint picture, const DepthTarget& scene,
                            const PassHook& begin) const {
  if (layers.empty()) return;
  begin("depth for layers");
  const gl::Object framebuffer =
      gl::make_framebuffer({{GL_COLOR_ATTACHMENT0, picture}, {GL_DEPTH_ATTACHMENT, scene.raster_depths.id()}});
  start_drawing_over(framebuffer, scene.size);
  glBindTextureUnit(depth_unit, scene.all_depths.id());
  restore_depth_.use();
  glUniform1i(0, scene.has_splats() ? 1 : 0);
  glBindVertexArray(no_vertices_.id());
  glDepthMask(GL_TRUE);
  glDepthFunc(scene.has_splats() ? GL_ALWAYS : GL_GREATER);
  glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  for (const std::shared_ptr<Layer>& layer : layers) {
    begin(layer->name());
    start_drawing_over(framebuffer, scene.size);
    layer->draw();
  }
}

void LayerPass::draw_lines(const LinePass& lines, GLuint picture, const DepthTarget& scene, const PassHook& begin) {
  if (!lines.has_lines()) return;
  begin("lines");
  const gl::Object framebuffer = gl::make_framebuffer({{GL_COLOR_ATTACHMENT0, picture}});
  start_drawing_over(framebuffer, scene.size);
  glBindTextureUnit(depth_unit, scene.depths());
  lines.draw();
}

}  // namespace topple::app
