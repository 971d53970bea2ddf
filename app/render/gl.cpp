#include "app/render/gl.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "app/render/embedded.h"

namespace topple::gl {
namespace {

GLenum stage_of(std::string_view file) {
  if (file.ends_with(".vert")) return GL_VERTEX_SHADER;
  return file.ends_with(".frag") ? GL_FRAGMENT_SHADER : GL_COMPUTE_SHADER;
}

void require_success(GLuint id, GLenum status, PFNGLGETSHADERIVPROC get, PFNGLGETSHADERINFOLOGPROC get_log,
                     std::string_view file) {
  GLint succeeded = GL_FALSE;
  get(id, status, &succeeded);
  if (succeeded == GL_TRUE) return;
  std::array<char, 2048> log{};
  get_log(id, log.size(), nullptr, log.data());
  throw std::runtime_error(fmt::format("the OpenGL driver rejected {}: {}", file, log.data()));
}

Object compile(std::initializer_list<std::string_view> files) {
  const auto contents = app::embedded_files();
  std::string source = "#version 450 core\n";
  for (const std::string_view file : files) source += fmt::format("#line 1\n{}", contents.at(file));
  const std::string_view main_file = *std::rbegin(files);
  Object shader(glCreateShader(stage_of(main_file)), [](GLuint id) { glDeleteShader(id); });
  const char* text = source.c_str();
  glShaderSource(shader.id(), 1, &text, nullptr);
  glCompileShader(shader.id());
  require_success(shader.id(), GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog, main_file);
  return shader;
}

}  // namespace

void load_functions(GLADloadproc find_function) {
  if (gladLoadGLLoader(find_function) == 0 || GLAD_GL_VERSION_4_5 == 0) {
    throw std::runtime_error("drawing needs OpenGL 4.5; update the graphics driver");
  }
}

std::string text_of(GLenum name) { return reinterpret_cast<const char*>(glGetString(name)); }

bool runs_in_software() { return text_of(GL_RENDERER).find("llvmpipe") != std::string::npos; }

void check_errors(std::string_view doing) {
  const GLenum error = glGetError();
  if (error == GL_OUT_OF_MEMORY) throw std::runtime_error(fmt::format("OpenGL ran out of memory while {}", doing));
  if (error != GL_NO_ERROR) throw std::runtime_error(fmt::format("OpenGL error {:#x} while {}", error, doing));
}

Object make_buffer(std::size_t bytes, const void* data) {
  GLuint name = 0;
  glCreateBuffers(1, &name);
  // A buffer with no storage cannot be bound.
  glNamedBufferData(name, static_cast<GLsizeiptr>(std::max<std::size_t>(bytes, 1)), bytes > 0 ? data : nullptr,
                    data != nullptr ? GL_STATIC_DRAW : GL_DYNAMIC_DRAW);
  return {name, [](GLuint id) { glDeleteBuffers(1, &id); }};
}

Object make_texture(GLenum format, ImageSize size) {
  GLuint name = 0;
  glCreateTextures(GL_TEXTURE_2D, 1, &name);
  glTextureStorage2D(name, 1, format, size.width, size.height);
  for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
    glTextureParameteri(name, filter, GL_NEAREST);
  for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T}) glTextureParameteri(name, axis, GL_CLAMP_TO_EDGE);
  return {name, [](GLuint id) { glDeleteTextures(1, &id); }};
}

Object make_vertex_array() {
  GLuint name = 0;
  glCreateVertexArrays(1, &name);
  return {name, [](GLuint id) { glDeleteVertexArrays(1, &id); }};
}

Object make_query(GLenum target) {
  GLuint name = 0;
  glCreateQueries(target, 1, &name);
  return {name, [](GLuint id) { glDeleteQueries(1, &id); }};
}

Object make_framebuffer(std::initializer_list<std::pair<GLenum, GLuint>> textures) {
  GLuint name = 0;
  glCreateFramebuffers(1, &name);
  for (const auto& [attachment, texture] : textures) glNamedFramebufferTexture(name, attachment, texture, 0);
  return {name, [](GLuint id) { glDeleteFramebuffers(1, &id); }};
}

Object make_program(std::initializer_list<std::initializer_list<std::string_view>> stages) {
  Object program(glCreateProgram(), [](GLuint id) { glDeleteProgram(id); });
  for (const auto& files : stages) glAttachShader(program.id(), compile(files).id());
  glLinkProgram(program.id());
  require_success(program.id(), GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog,
                  *std::rbegin(*std::rbegin(stages)));
  return program;
}

}  // namespace topple::gl
