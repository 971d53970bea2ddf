#pragma once

#include <array>
#include <functional>

#include "app/render/body_pass.h"
#include "app/render/canvas.h"
#include "app/render/instance_buffer.h"
#include "app/render/line_pass.h"
#include "app/render/shot.h"

namespace topple::app {

/// Told the name of each OpenGL pass as it starts.
using PassHook = std::function<void(std::string_view)>;

/// Draws a scene into a canvas of its own, for the window, screenshots and `topple render` alike. A picture depends on
/// no earlier one. The OpenGL context and the back end must outlive it.
class Renderer {
 public:
  explicit Renderer(Backend& backend) : instances_(backend) {}

  /// The canvas holds until the next call.
  const Canvas& draw(const LiveScene& live, const Shot& shot) {
    prepare(live, shot);
    return draw_prepared();
  }
  /// The two halves of `draw`: the one that takes from the simulation and may throw, and the one that only draws.
  void prepare(const LiveScene& live, const Shot& shot);
  const Canvas& draw_prepared(const PassHook& begin_pass = {});
  [[nodiscard]] bool uses_interop() const { return instances_.uses_interop(); }

 private:
  struct ShadowMap {
    gl::Object depths;
    gl::Object framebuffer;
  };

  static gl::Object make_shading(std::string_view variant);
  void select(const std::shared_ptr<const std::vector<int>>& selected, std::size_t bodies);
  void resize(ImageSize size);
  void resize_shadows(int texels);
  void draw_shadows() const;
  void draw_ids() const;
  void shade() const;

  InstanceBuffer instances_;
  BodyPass bodies_;
  LinePass lines_;
  gl::Object draft_program_ = make_shading("draft.glsl");
  gl::Object full_program_ = make_shading("full.glsl");
  FrameUniforms frame_;
  gl::Object uniforms_ = gl::make_buffer(sizeof(FrameUniforms));
  std::shared_ptr<const std::vector<int>> selected_;
  std::size_t selection_words_ = 0;
  gl::Object selection_;

  Canvas canvas_;
  gl::Object piece_ids_;
  gl::Object triangle_ids_;
  gl::Object depths_;
  gl::Object id_framebuffer_;
  gl::Object line_framebuffer_;
  int shadow_texels_ = 0;
  std::array<ShadowMap, 2> shadows_;
};

}  // namespace topple::app
