#include "app/capture/readback.h"

#include <stdexcept>

namespace topple::app {

FrameSlot::FrameSlot(std::size_t bytes) {
  constexpr GLbitfield access = GL_MAP_READ_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
  GLuint name = 0;
  glCreateBuffers(1, &name);
  buffer_ = {name, [](GLuint id) { glDeleteBuffers(1, &id); }};
  glNamedBufferStorage(name, static_cast<GLsizeiptr>(bytes), nullptr, access | GL_CLIENT_STORAGE_BIT);
  const void* mapped = glMapNamedBufferRange(name, 0, static_cast<GLsizeiptr>(bytes), access);
  gl::check_errors("making room for frames");
  pixels_ = {static_cast<const std::uint8_t*>(mapped), bytes};
}

void FrameSlot::fill(GLuint texture, GLenum channels) {
  glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer_.id());
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glGetTextureImage(texture, 0, channels, GL_UNSIGNED_BYTE, static_cast<GLsizei>(pixels_.size()), nullptr);
  glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
  fence_.reset(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0));
  glFlush();
}

bool FrameSlot::is_full(bool waits) const {
  constexpr GLuint64 a_second = 1'000'000'000;
  for (;;) {
    const GLenum state = glClientWaitSync(fence_.get(), 0, waits ? a_second : 0);
    if (state == GL_WAIT_FAILED) throw std::runtime_error("OpenGL lost a frame");
    if (state != GL_TIMEOUT_EXPIRED || !waits) return state != GL_TIMEOUT_EXPIRED;
  }
}

FramePacker::FramePacker(const FrameFormat& format) : format_(format) {
  if (format.layout != PixelLayout::nv12) return;
  const ImageSize size = format.stored_size();
  program_ = gl::make_program({{"nv12.comp"}});
  planes_ = gl::make_texture(GL_R8, {size.width, size.height * 3 / 2});
}

void FramePacker::pack(const Canvas& picture, FrameSlot& slot) {
  const bool fits = picture.size() == format_.size;
  if (!fits) fitted_.fit(picture, format_.size);
  const GLuint texture = (fits ? picture : fitted_).texture();
  if (format_.layout == PixelLayout::rgba) return slot.fill(texture, GL_RGBA);

  constexpr int pixels_per_group = 16;
  glUseProgram(program_.id());
  glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
  glBindTextureUnit(0, texture);
  gl::bind_image(0, planes_, GL_R8);
  gl::dispatch_over(format_.size, pixels_per_group);
  glBindTextureUnit(0, 0);
  slot.fill(planes_.id(), GL_RED);
}

}  // namespace topple::app
