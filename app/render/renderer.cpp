#include "app/render/renderer.h"

#include "app/render/develop_pass.h"
#include "app/render/feed.h"
#include "app/render/frame_uniforms.h"
#include "app/render/layer_pass.h"
#include "app/render/light_pass.h"
#include "app/render/line_pass.h"
#include "app/render/particle_pass.h"
#include "app/render/views.h"

namespace topple::app {

class Renderer::Passes {
 public:
  Passes(Backend& backend, DrawMethod method)
      : backend_(&backend), method_(method), feed_(std::make_unique<Feed>(backend)) {}

  void prepare(const LiveScene& live, const Shot& shot) {
    if (!feed_->is_from(*backend_)) feed_ = std::make_unique<Feed>(*backend_);
    frame_ = uniforms_for(live, shot);
    const ImageSize size = frame_.views[camera_view].size;
    margin_ = margin_of(shot, frame_.views[camera_view]);
    layers_ = feed_->take_scene(live, shot);
    lines_.prepare(live);
    lines_.prepare_overlay(*live.simulation, shot.overlay, shot.blend, shot.camera.eye());
    particles_.prepare(live, shot, frame_);
    light_.prepare(shot, size);
    develop_.prepare(shot, live.scene.bodies.size(), light_.picture(), size);

    // In software, the passes over whole pictures that splats need cost more than a few thousand pieces do.
    const bool splats = computes() || feed_->pieces.bounds().size > 4000 || particles_.has_particles();
    for (int view = 0; view < view_count; ++view)
      targets_[view].resize(frame_.views[view].size, view == camera_view, splats);
    glass_.resize(size, true, computes());
    feed_->take_poses(live, shot, frame_, computes() ? small_radius : (splats ? speck_radius : 0));
    canvas_size_ = shot.tile ? shot.tile->size : shot.size;
  }

  const Canvas& draw(const PassHook& begin) {
    light_.start_compiling(feed_->buffer.may_have(view_count + camera_view));
    bind_frame();
    begin("shadows");
    if (!light_.has_photo()) draw_shadows();
    begin("bodies");
    draw_view(camera_view);
    feed_->bodies.draw_large(camera_view, BodyPass::Pieces::clear, frame_.views[camera_view].forward, glass_, method_);
    for (int view = 0; view < view_count; ++view) glBindTextureUnit(depth_unit + view, targets_[view].depths());
    if (light_.has_photo())
      light_.show_photo(margin_, canvas_size_);
    else
      shade(begin);
    over_.draw_layers(layers_, light_.picture(), targets_[camera_view], begin);
    LayerPass::draw_lines(lines_, light_.picture(), targets_[camera_view], begin);
    begin("tone mapping");
    light_.add_bloom();
    const Canvas& canvas = develop_.develop(light_.picture(), margin_, targets_[camera_view].ids.id(), glass_.ids.id());
    glBindTextures(0, first_free_binding, nullptr);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
    return canvas;
  }

  [[nodiscard]] bool uses_interop() const { return feed_->buffer.uses_interop(); }

 private:
  [[nodiscard]] bool computes() const { return method_ == DrawMethod::compute; }

  void bind_frame() const {
    glNamedBufferSubData(uniforms_.id(), 0, sizeof(frame_), &frame_);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, uniforms_.id());
    feed_->pieces.bind();
    feed_->buffer.bind();
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glDepthFunc(GL_GREATER);
    glEnable(GL_DEPTH_TEST);
  }

  void draw_view(int view) const {
    const DepthTarget& target = targets_[view];
    BodyPass& bodies = feed_->bodies;
    // A draft's one tap would show the sieve that clear bodies cast their shadows through.
    const bool with_clear = view != camera_view && frame_.samples > 1;
    bodies.draw_large(view, with_clear ? BodyPass::Pieces::both : BodyPass::Pieces::solid, frame_.views[view].forward,
                      target, method_);
    if (!target.has_splats()) return;
    bodies.splat_depths(view);
    particles_.splat_sand(view, false);
    if (view != camera_view) return;
    bodies.splat_ids();
    particles_.splat_sand(view, true);
  }

  void draw_shadows() const {
    glEnable(GL_DEPTH_CLAMP);  // a body casts its shadow from any height
    for (const int view : {near_shadow_view, far_shadow_view}) draw_view(view);
    glDisable(GL_DEPTH_CLAMP);
  }

  void shade(const PassHook& begin) {
    begin("occlusion");
    light_.find_occlusion();
    begin("shading");
    light_.shade(targets_[camera_view]);
    if (particles_.has_particles()) {
      begin("water");
      particles_.smooth_water();
      light_.keep_backdrop(false);
      particles_.shade_water();
      particles_.add_water_to(targets_[camera_view]);
    }
    if (!feed_->buffer.may_have(view_count + camera_view)) return;
    begin("glass");
    light_.keep_backdrop(true);
    light_.shade_glass(glass_);
  }

  Backend* backend_;
  DrawMethod method_;
  std::unique_ptr<Feed> feed_;
  FrameUniforms frame_;
  gl::Object uniforms_ = gl::make_buffer(sizeof(FrameUniforms) + sizeof(glm::vec4));
  glm::ivec2 margin_{0};
  ImageSize canvas_size_;

  std::array<DepthTarget, view_count> targets_;
  DepthTarget glass_;
  ParticlePass particles_;
  LightPass light_;
  LinePass lines_;
  std::vector<std::shared_ptr<Layer>> layers_;  ///< those that have something to draw
  LayerPass over_;
  DevelopPass develop_;
};

Renderer::Renderer(Backend& backend, std::optional<DrawMethod> method)
    : passes_(std::make_unique<Passes>(
          backend, method.value_or(gl::runs_in_software() ? DrawMethod::rasteriser : DrawMethod::compute))) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

void Renderer::prepare(const LiveScene& live, const Shot& shot) { passes_->prepare(live, shot); }

const Canvas& Renderer::draw_prepared(const PassHook& begin_pass) {
  return passes_->draw(begin_pass ? begin_pass : [](std::string_view) {});
}

bool Renderer::uses_interop() const { return passes_->uses_interop(); }

}  // namespace topple::app
