#include "app/render/canvas.h"

#include <algorithm>

namespace topple::app {

void Canvas::resize(ImageSize size) {
  if (size == size_) return;
  size_ = size;
  texture_ = gl::make_texture(GL_RGBA8, size);
  framebuffer_ = gl::make_framebuffer({{GL_COLOR_ATTACHMENT0, texture_.id()}});
}

void Canvas::bind() const {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
  glViewport(0, 0, size_.width, size_.height);
}

void Canvas::copy_to(GLuint framebuffer, ImageSize size, int left, int bottom) const {
  glBlitNamedFramebuffer(framebuffer_.id(), framebuffer, 0, 0, size_.width, size_.height, left, bottom,
                         left + size.width, bottom + size.height, GL_COLOR_BUFFER_BIT,
                         size == size_ ? GL_NEAREST : GL_LINEAR);
}

Image Canvas::read() const {
  const std::ptrdiff_t row = std::ptrdiff_t{3} * size_.width;
  Image image{size_, std::vector<std::uint8_t>(row * size_.height)};
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glGetTextureImage(texture_.id(), 0, GL_RGB, GL_UNSIGNED_BYTE, static_cast<GLsizei>(image.rgb.size()),
                    image.rgb.data());
  gl::check_errors("reading the picture");
  // OpenGL's first row is the bottom one.
  for (auto top = image.rgb.begin(), bottom = image.rgb.end() - row; top < bottom; top += row, bottom -= row) {
    std::swap_ranges(top, top + row, bottom);
  }
  return image;
}

}  // namespace topple::app
