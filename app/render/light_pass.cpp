#include "app/render/light_pass.h"

#include <cstddef>

#include "app/render/shader_data.h"
#include "engine/look/linear_picture.h"

namespace topple::app {
namespace {

gl::Object make_smooth_texture(GLenum format, ImageSize size) {
  gl::Object texture = gl::make_texture(format, size);
  for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
    glTextureParameteri(texture.id(), filter, GL_LINEAR);
  return texture;
}

void bind_ids(const DepthTarget& target) {
  glBindTextureUnit(id_unit, target.ids.id());
  glBindTextureUnit(triangle_unit, target.triangles.id());
}

void dispatch_if_any_glass() {
  glDispatchComputeIndirect(offsetof(ListHeader, glass));
  gl::await_images();
}

}  // namespace

std::array<gl::Program, 2> LightPass::variants_of(std::string_view file) {
  return {gl::Program{{"draft.glsl", file}}, gl::Program{{"full.glsl", file}}};
}

void LightPass::prepare(const Shot& shot, ImageSize size) {
  draft_ = shot.quality == Quality::draft;
  if (size != size_) {
    size_ = {};
    picture_ = gl::make_texture(GL_RGBA16F, size);
    occlusion_ = gl::make_texture(GL_RGBA16F, size);
    spare_ = make_smooth_texture(GL_RGBA16F, size);
    for (gl::Object& cells : bloom_) cells = make_smooth_texture(GL_RGBA16F, in_cells(size));
    gl::check_errors("making room for the picture");
    size_ = size;
  }
  if (std::exchange(photo_, shot.photo) == shot.photo) return;
  photo_texture_ = {};
  if (!photo_) return;
  photo_texture_ = make_smooth_texture(GL_RGBA32F, {photo_->width, photo_->height});
  glTextureSubImage2D(photo_texture_.id(), 0, 0, 0, photo_->width, photo_->height, GL_RGBA, GL_FLOAT,
                      photo_->pixels.data());
}

void LightPass::start_compiling(bool with_glass) const {
  if (has_photo()) return;
  if (with_glass) glass_programs_[draft_ ? 0 : 1].start_compiling();
  shade_programs_[draft_ ? 0 : 1].start_compiling();
}

void LightPass::find_occlusion() const {
  if (draft_) return;
  occlusion_program_.use();
  gl::bind_image(0, spare_, GL_RGBA16F);
  gl::dispatch_over(size_);
  soften_program_.use();
  glBindTextureUnit(input_unit, spare_.id());
  gl::bind_image(0, occlusion_, GL_RGBA16F);
  gl::dispatch_over(size_);
}

void LightPass::shade(const DepthTarget& solid) const {
  bind_ids(solid);
  glBindTextureUnit(input_unit, occlusion_.id());
  gl::bind_image(0, picture_, GL_RGBA16F);
  shade_programs_[draft_ ? 0 : 1].use();
  gl::dispatch_over(size_);
}

void LightPass::show_photo(glm::ivec2 corner, ImageSize size) const {
  glBindTextureUnit(input_unit, photo_texture_.id());
  gl::bind_image(0, picture_, GL_RGBA16F);
  photo_program_.use();
  glUniform4i(0, corner.x, corner.y, size.width, size.height);
  gl::dispatch_over(size_);
}

void LightPass::keep_backdrop(bool only_for_glass) const {
  glBindTextureUnit(input_unit, picture_.id());
  gl::bind_image(0, spare_, GL_RGBA16F);
  copy_program_.use();
  if (only_for_glass)
    dispatch_if_any_glass();
  else
    gl::dispatch_over(size_);
  glBindTextureUnit(backdrop_unit, spare_.id());
  gl::bind_image(0, picture_, GL_RGBA16F);
}

void LightPass::shade_glass(const DepthTarget& glass) const {
  bind_ids(glass);
  glBindTextureUnit(spare_units, glass.depths());
  glass_programs_[draft_ ? 0 : 1].use();
  dispatch_if_any_glass();
}

void LightPass::add_bloom() const {
  if (draft_) return;
  const std::array steps{&picture_, &bloom_.front(), &bloom_.back(), &bloom_.front(), &picture_};
  bloom_program_.use();
  for (int stage = 0; stage + 1 < std::ssize(steps); ++stage) {
    glBindTextureUnit(input_unit, steps[stage]->id());
    gl::bind_image(0, *steps[stage + 1], GL_RGBA16F);
    glUniform1i(0, stage);
    gl::dispatch_over(steps[stage + 1] == &picture_ ? size_ : in_cells(size_));
  }
}

}  // namespace topple::app
