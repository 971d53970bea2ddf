#include "app/render/gl.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <stdexcept>

#include "app/render/embedded.h"
#include "engine/breakdown.h"
#include "engine/compute/launch.h"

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

void append_source(std::string& source, std::string_view file, std::set<std::string_view>& included) {
  constexpr std::string_view directive = "#include \"";
  if (!included.insert(file).second) return;
  std::string_view text = app::embedded_files().at(file);
  source += "#line 1\n";
  for (int line = 1; !text.empty(); ++line) {
    const std::string_view words = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(words.size() + 1, text.size()));
    if (words.starts_with(directive)) {
      append_source(source, words.substr(directive.size(), words.rfind('"') - directive.size()), included);
      source += fmt::format("#line {}", line + 1);
    } else {
      source += words;
    }
    source += '\n';
  }
}

Object compile(const Stage& files) {
  std::string source = "#version 450 core\n";
  std::set<std::string_view> included;
  for (const std::string_view file : files) append_source(source, file, included);
  const std::string_view main_file = *std::rbegin(files);
  Object shader(glCreateShader(stage_of(main_file)), [](GLuint id) { glDeleteShader(id); });
  const char* text = source.c_str();
  glShaderSource(shader.id(), 1, &text, nullptr);
  glCompileShader(shader.id());
  return shader;
}

/// To ask how it went would wait for the driver.
Object start_program(const std::vector<Stage>& stages) {
  Object program(glCreateProgram(), [](GLuint id) { glDeleteProgram(id); });
  for (const auto& files : stages) glAttachShader(program.id(), compile(files).id());
  glLinkProgram(program.id());
  return program;
}

void require_linked(const Object& program, const std::vector<Stage>& stages) {
  GLint linked = GL_FALSE;
  glGetProgramiv(program.id(), GL_LINK_STATUS, &linked);
  if (linked == GL_TRUE) return;
  for (const Stage& files : stages)
    require_success(compile(files).id(), GL_COMPILE_STATUS, glGetShaderiv, glGetShaderInfoLog, files.back());
  require_success(program.id(), GL_LINK_STATUS, glGetProgramiv, glGetProgramInfoLog, stages.back().back());
}

}  // namespace

void load_functions(GLADloadproc find_function) {
  if (gladLoadGLLoader(find_function) == 0 || GLAD_GL_VERSION_4_5 == 0) {
    throw std::runtime_error("drawing needs OpenGL 4.5; update the graphics driver");
  }
  constexpr GLuint any_number = 0xFFFFFFFF;
  if (GLAD_GL_ARB_parallel_shader_compile != 0) glMaxShaderCompilerThreadsARB(any_number);
}

std::string text_of(GLenum name) { return reinterpret_cast<const char*>(glGetString(name)); }

bool runs_in_software() { return text_of(GL_RENDERER).find("llvmpipe") != std::string::npos; }

void check_errors(std::string_view doing) {
  const GLenum error = glGetError();
  if (error == GL_OUT_OF_MEMORY)
    throw GpuFailure(GpuFailure::Kind::out_of_memory_for_drawing,
                     fmt::format("OpenGL ran out of memory while {}", doing));
  if (error != GL_NO_ERROR) throw std::runtime_error(fmt::format("OpenGL error {:#x} while {}", error, doing));
}

void require_room(std::size_t count, std::size_t item_bytes, std::string_view what) {
  GLint64 most_bytes = 0;
  glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &most_bytes);
  const std::size_t most = most_bytes / item_bytes;
  if (count <= most) return;
  throw std::runtime_error(fmt::format("this OpenGL driver can draw {} {}, and the scene has {}", most, what, count));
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

Object make_program(const std::vector<Stage>& stages) {
  Object program = start_program(stages);
  require_linked(program, stages);
  return program;
}

void Program::start_compiling() const {
  if (compiled_.id() == 0) compiled_ = start_program(stages_);
}

void Program::use() const {
  start_compiling();
  if (!stages_.empty()) require_linked(compiled_, stages_);
  stages_.clear();
  glUseProgram(compiled_.id());
}

void FrameFence::pace() {
  if (last_frame_) glClientWaitSync(last_frame_.get(), GL_SYNC_FLUSH_COMMANDS_BIT, 5'000'000'000);
  last_frame_.reset(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0));
}

void dispatch_over(ImageSize size, int group) {
  glDispatchCompute(divide_up(size.width, group), divide_up(size.height, group), 1);
  await_images();
}

void await_images() {
  glMemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT |
                  GL_FRAMEBUFFER_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT);
}

void bind_image(GLuint unit, const Object& texture, GLenum format) {
  glBindImageTexture(unit, texture.id(), 0, GL_FALSE, 0, GL_READ_WRITE, format);
}

}  // namespace topple::gl
