// Owners of OpenGL objects. The context must be current for as long as one lives.
#pragma once

#include <glad/glad.h>

#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "app/render/image_size.h"

namespace topple::gl {

class Object {
 public:
  using Deleter = void (*)(GLuint);

  Object() = default;
  Object(GLuint id, Deleter deleter) : id_(id), deleter_(deleter) {}
  Object(Object&& other) noexcept { *this = std::move(other); }
  Object& operator=(Object&& other) noexcept {
    std::swap(id_, other.id_);
    std::swap(deleter_, other.deleter_);
    return *this;
  }
  ~Object() {
    if (id_ != 0) deleter_(id_);
  }

  [[nodiscard]] GLuint id() const { return id_; }

 private:
  GLuint id_ = 0;
  Deleter deleter_ = nullptr;
};

/// Loads OpenGL's functions for the current context. Throws if it is older than 4.5.
void load_functions(GLADloadproc find_function);
std::string text_of(GLenum name);
bool runs_in_software();
/// Throws if any call since the last check has failed, such as for want of memory.
void check_errors(std::string_view doing);
/// Throws if so many items are more than a shader can read from one buffer.
void require_room(std::size_t count, std::size_t item_bytes, std::string_view what);

Object make_buffer(std::size_t bytes, const void* data = nullptr);
Object make_texture(GLenum format, ImageSize size);
Object make_vertex_array();
Object make_query(GLenum target);
Object make_framebuffer(std::initializer_list<std::pair<GLenum, GLuint>> textures);

/// Embedded files, which are joined in order; the last one's extension names the stage. A line `#include "name"` stands
/// for that file, unless it has come already.
using Stage = std::vector<std::string_view>;
Object make_program(const std::vector<Stage>& stages);

/// A program that is compiled only if it is ever used.
class Program {
 public:
  Program(std::initializer_list<Stage> stages) : stages_(stages) {}
  /// For one that is slow to compile and will soon be used. A driver that can do so compiles it on another thread.
  void start_compiling() const;
  void use() const;

 private:
  mutable std::vector<Stage> stages_;  ///< until it is known to have compiled
  mutable Object compiled_;
};

/// Some drivers never make a swap wait, so this keeps the host at most one frame ahead.
class FrameFence {
 public:
  /// At the end of each frame: waits until the one before it has been drawn.
  void pace();

 private:
  struct Delete {
    void operator()(GLsync fence) const { glDeleteSync(fence); }
  };
  std::unique_ptr<std::remove_pointer_t<GLsync>, Delete> last_frame_;
};

/// Runs the current program over a picture, in square groups, and lets whatever follows see what it wrote.
void dispatch_over(ImageSize size, int group = 8);
void await_images();
void bind_image(GLuint unit, const Object& texture, GLenum format);

template <class Container>
Object buffer_of(const Container& items) {
  return make_buffer(std::span(items).size_bytes(), items.data());
}

}  // namespace topple::gl
