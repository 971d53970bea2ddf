#pragma once

#include <memory>

#include "app/render/depth_target.h"
#include "app/render/shot.h"

namespace topple::app {

/// Turns ids and depths into a picture in linear light. The shadow maps and the camera's depths must be bound.
class LightPass {
 public:
  void prepare(const Shot& shot, ImageSize size);

  /// These two take most of the time that compiling does, so they do it side by side with all the others.
  void start_compiling(bool with_glass) const;

  void find_occlusion() const;
  void shade(const DepthTarget& solid) const;
  /// Fills the picture's part from `corner` with the shot's photo, in place of all shading.
  void show_photo(glm::ivec2 corner, ImageSize size) const;
  /// Binds a copy of the picture as what is seen through clear things, and the picture as the image to write.
  /// With `only_for_glass`, nothing is copied unless the culler found some.
  void keep_backdrop(bool only_for_glass) const;
  void add_bloom() const;
  void shade_glass(const DepthTarget& glass) const;

  [[nodiscard]] bool has_photo() const { return photo_ != nullptr; }
  [[nodiscard]] GLuint picture() const { return picture_.id(); }

 private:
  /// The one for drafts, and the other.
  static std::array<gl::Program, 2> variants_of(std::string_view file);

  gl::Program occlusion_program_{{"occlusion.comp"}};
  gl::Program soften_program_{{"soften.comp"}};
  std::array<gl::Program, 2> shade_programs_ = variants_of("shade.comp");
  std::array<gl::Program, 2> glass_programs_ = variants_of("glass.comp");
  gl::Program copy_program_{{"copy.comp"}};
  gl::Program bloom_program_{{"bloom.comp"}};
  gl::Program photo_program_{{"photo.comp"}};

  bool draft_ = false;
  ImageSize size_;
  gl::Object picture_;
  gl::Object occlusion_;
  gl::Object spare_;  ///< for the rough estimates of occlusion, and later for the backdrop
  std::array<gl::Object, 2> bloom_;
  std::shared_ptr<const LinearPicture> photo_;
  gl::Object photo_texture_;
};

}  // namespace topple::app
