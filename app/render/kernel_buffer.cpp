#include "app/render/kernel_buffer.h"

#include <algorithm>

namespace topple::app {
namespace {

constexpr std::size_t least_bytes = 1 << 16;

/// A failure of `write` is the one to report, even if the same lost device then fails `unmap` too.
void write_and_unmap(void* memory, const KernelBuffer::Writer& write, const std::function<void()>& unmap) {
  try {
    write(memory);
  } catch (...) {
    try {
      unmap();
    } catch (const std::exception&) {  // NOLINT(*-empty-catch): see above
    }
    throw;
  }
  unmap();
}

}  // namespace

void KernelBuffer::make_room(Backend& backend, std::size_t bytes, std::string_view contents) {
  const std::size_t wanted = bytes == 0 ? 0 : std::max(bytes + bytes / 8, least_bytes);
  if (bytes <= capacity_ && capacity_ <= 4 * wanted && backend_name_ == backend.name()) return;
  capacity_ = 0;
  shared_.reset();
  buffer_ = {};
  backend_name_ = backend.name();
  if (wanted == 0) return;
  buffer_ = gl::make_buffer(0);
  glNamedBufferData(id(), static_cast<GLsizeiptr>(wanted), nullptr, usage_);
  gl::check_errors("making room for " + std::string(contents));
  shared_ = backend.share(id());
  capacity_ = wanted;
}

void KernelBuffer::write_in_place(const Writer& write) {
  if (capacity_ == 0) return write(nullptr);
  write_and_unmap(shared_->map(), write, [&] { shared_->unmap(); });
}

void KernelBuffer::write_from_host(const Writer& write) {
  if (capacity_ == 0) return write(nullptr);
  void* memory = glMapNamedBufferRange(id(), 0, static_cast<GLsizeiptr>(capacity_),
                                       GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
  if (memory == nullptr) gl::check_errors("writing a buffer");
  write_and_unmap(memory, write, [&] { glUnmapNamedBuffer(id()); });
}

}  // namespace topple::app
