#include "app/render/renderer.h"

#include "app/render/views.h"

namespace topple::app {
namespace {

constexpr std::uint32_t ghost_colour = 0xFF4FB4FF;
constexpr std::uint32_t overlapping_colour = 0xFFFF3B30;

int shadow_texels(Quality quality) { return quality == Quality::draft ? 1024 : 2048; }

FrameUniforms uniforms_for(const LiveScene& live, const Shot& shot) {
  const Camera& camera = shot.camera;
  const int texels = shadow_texels(shot.quality);
  const Ghost ghost = shot.ghost.value_or(Ghost{});
  const bool has_selection = shot.selected && !shot.selected->empty();
  return {.views = {view_from(camera, shot.size), view_from_sun(camera.target, 0.75F * camera.distance, texels),
                    view_from_sun(camera.target, 4 * camera.distance, texels)},
          .ghost = {ghost.pose.position, ghost.overlaps ? overlapping_colour : ghost_colour, ghost.pose.rotation},
          .ghost_body = static_cast<int>(live.scene.bodies.size()),
          .samples = std::array{1, 4, 8}[static_cast<int>(shot.quality)],
          .focus_distance = camera.distance,
          .body_size = live.layout.body_size,
          .has_ground = live.scene.ground ? 1 : 0,
          .outline_pixels = has_selection ? 1 + shot.size.height / 600 : 0};
}

void start_drawing_to(const gl::Object& framebuffer, ImageSize size) {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.id());
  glViewport(0, 0, size.width, size.height);
  glClear(GL_DEPTH_BUFFER_BIT);
}

}  // namespace

gl::Object Renderer::make_shading(std::string_view variant) {
  return gl::make_program({{variant, "scene.glsl", "shapes.glsl", "surfaces.glsl", "light.glsl", "shade.comp"}});
}

void Renderer::prepare(const LiveScene& live, const Shot& shot) {
  bodies_.prepare(live, shot.ghost ? shot.ghost->item : nullptr, shot.camera.eye());
  lines_.prepare(live);
  lines_.prepare_overlay(*live.simulation, shot.overlay, shot.blend, shot.camera.eye());
  if (shot.poses)
    instances_.fill(*shot.poses, live.scene.bodies.size());
  else
    instances_.fill(*live.simulation, live.scene.bodies.size(), shot.blend, shot.overlay.tint);
  select(shot.selected, live.scene.bodies.size());
  resize(shot.size);
  resize_shadows(shadow_texels(shot.quality));
  frame_ = uniforms_for(live, shot);
}

void Renderer::select(const std::shared_ptr<const std::vector<int>>& selected, std::size_t bodies) {
  const std::size_t words = bodies / 32 + 1;  // with a bit for the ghost
  if (selected == selected_ && words <= selection_words_) return;
  std::vector<std::uint32_t> bits(words);
  for (const std::size_t body : selected ? std::span(*selected) : std::span<const int>()) {
    if (body < bodies) bits[body / 32] |= 1U << body % 32;
  }
  selection_ = gl::buffer_of(bits);
  selected_ = selected;
  selection_words_ = words;
}

const Canvas& Renderer::draw_prepared(const PassHook& begin_pass) {
  const auto begin = [&](std::string_view pass) {
    if (begin_pass) begin_pass(pass);
  };
  glNamedBufferSubData(uniforms_.id(), 0, sizeof(frame_), &frame_);
  glBindBufferBase(GL_UNIFORM_BUFFER, 0, uniforms_.id());
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, instance_binding, instances_.id());
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, selection_binding, selection_.id());

  glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
  glClearDepth(0);
  glDepthFunc(GL_GREATER);
  glEnable(GL_DEPTH_TEST);
  begin("shadows");
  draw_shadows();
  begin("bodies");
  draw_ids();
  begin("shading");
  shade();
  begin("lines");
  glBindFramebuffer(GL_FRAMEBUFFER, line_framebuffer_.id());
  lines_.draw();
  glDisable(GL_DEPTH_TEST);
  return canvas_;
}

void Renderer::resize(ImageSize size) {
  if (size == canvas_.size()) return;
  canvas_.resize(size);
  piece_ids_ = gl::make_texture(GL_R32UI, size);
  triangle_ids_ = gl::make_texture(GL_R32UI, size);
  depths_ = gl::make_texture(GL_DEPTH_COMPONENT32F, size);
  id_framebuffer_ = gl::make_framebuffer({{GL_COLOR_ATTACHMENT0, piece_ids_.id()},
                                          {GL_COLOR_ATTACHMENT1, triangle_ids_.id()},
                                          {GL_DEPTH_ATTACHMENT, depths_.id()}});
  line_framebuffer_ =
      gl::make_framebuffer({{GL_COLOR_ATTACHMENT0, canvas_.texture()}, {GL_DEPTH_ATTACHMENT, depths_.id()}});
  gl::check_errors("making room for the picture");
}

void Renderer::resize_shadows(int texels) {
  if (std::exchange(shadow_texels_, texels) == texels) return;
  for (auto& [depths, framebuffer] : shadows_) {
    depths = gl::make_texture(GL_DEPTH_COMPONENT32F, {texels, texels});
    glTextureParameteri(depths.id(), GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTextureParameteri(depths.id(), GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTextureParameteri(depths.id(), GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTextureParameteri(depths.id(), GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
    framebuffer = gl::make_framebuffer({{GL_DEPTH_ATTACHMENT, depths.id()}});
    glNamedFramebufferDrawBuffer(framebuffer.id(), GL_NONE);
  }
}

void Renderer::draw_shadows() const {
  glEnable(GL_DEPTH_CLAMP);  // a body casts its shadow from any height
  for (const int view : {near_shadow_view, far_shadow_view}) {
    const gl::Object& framebuffer = shadows_[view - near_shadow_view].framebuffer;
    start_drawing_to(framebuffer, {shadow_texels_, shadow_texels_});
    bodies_.draw(view, frame_.views[view].forward, framebuffer.id());
  }
  glDisable(GL_DEPTH_CLAMP);
}

void Renderer::draw_ids() const {
  constexpr std::array<GLuint, 4> no_piece{0xFFFFFFFF};
  start_drawing_to(id_framebuffer_, canvas_.size());
  glClearBufferuiv(GL_COLOR, 0, no_piece.data());
  bodies_.draw(camera_view, frame_.views[camera_view].forward, id_framebuffer_.id());
}

void Renderer::shade() const {
  const std::array textures{piece_ids_.id(), triangle_ids_.id(), depths_.id(), shadows_[0].depths.id(),
                            shadows_[1].depths.id()};
  glUseProgram((frame_.samples == 1 ? draft_program_ : full_program_).id());
  glBindTextures(0, textures.size(), textures.data());
  glBindImageTexture(0, canvas_.texture(), 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA8);
  glDispatchCompute((canvas_.size().width + 7) / 8, (canvas_.size().height + 7) / 8, 1);
  glMemoryBarrier(GL_FRAMEBUFFER_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT);
  glBindTextures(0, textures.size(), nullptr);
}

}  // namespace topple::app
