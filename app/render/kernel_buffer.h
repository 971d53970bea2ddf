#pragma once

#include <functional>
#include <memory>
#include <string>
#include "app/render/gl.h"
#include "engine/simulation.h"

namespace topple::app {

/// An OpenGL buffer of what kernels make. They write it in place where interop allows; otherwise the host does.
class KernelBuffer {
 public:
  /// Gets the buffer's memory, or null if it has none.
  using Writer = std::function<void(void*)>;

  explicit KernelBuffer(GLenum usage = GL_DYNAMIC_DRAW) : usage_(usage) {}

  /// It takes a new buffer for more than it holds or much less, and after a switch of back end. `contents` names them
  /// in an error.
  void make_room(Backend& backend, std::size_t bytes, std::string_view contents);

  /// In the back end's memory, if it `is_shared`.
  void write_in_place(const Writer& write);
  /// In the host's memory. Whatever `write` leaves alone is undefined.
  void write_from_host(const Writer& write);

  [[nodiscard]] GLuint id() const { return buffer_.id(); }
  [[nodiscard]] std::size_t capacity() const { return capacity_; }
  [[nodiscard]] bool is_shared() const { return shared_ != nullptr; }

 private:
  GLenum usage_;
  std::size_t capacity_ = 0;
  gl::Object buffer_;
  std::unique_ptr<SharedBuffer> shared_;  ///< after `buffer_`, so that it lets go first
  std::string backend_name_;
};

}  // namespace topple::app
