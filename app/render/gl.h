// Owners of OpenGL objects. The context must be current for as long as one lives.
#pragma once

#include <glad/glad.h>

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>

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

Object make_buffer(std::size_t bytes, const void* data = nullptr);
Object make_texture(GLenum format, ImageSize size);
Object make_vertex_array();
Object make_query(GLenum target);
Object make_framebuffer(std::initializer_list<std::pair<GLenum, GLuint>> textures);
/// Each stage is its embedded files joined in order; the last one's extension names the stage.
Object make_program(std::initializer_list<std::initializer_list<std::string_view>> stages);

template <class Container>
Object buffer_of(const Container& items) {
  return make_buffer(std::span(items).size_bytes(), items.data());
}

}  // namespace topple::gl
