#include "app/window/window.h"

#include <GLFW/glfw3.h>
#include <fmt/format.h>
#include <imgui_impl_glfw.h>
#include <imgui_internal.h>

#include <algorithm>
#include <stdexcept>

#include "app/render/gl.h"
#include "engine/platform.h"

namespace topple::app {
namespace {

[[noreturn]] void fail(std::string_view what) {
  const char* cause = nullptr;
  glfwGetError(&cause);
  throw std::runtime_error(fmt::format("{} ({}); `topple render` and `topple simulate` need no window", what,
                                       cause != nullptr ? cause : "no cause given"));
}

}  // namespace

Window::Library::Library() {
  // Left to itself, GLFW tries Wayland first, which prints a complaint of its own where there is none.
  if (platform::has_only_x11()) glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
  if (glfwInit() == GLFW_FALSE) fail("there is no display to open a window on");
}

Window::Library::~Library() { glfwTerminate(); }

Window::Window(ImageSize size) {
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_ALPHA_BITS, 0);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  handle_ = glfwCreateWindow(size.width, size.height, "Topple", nullptr, nullptr);
  if (handle_ == nullptr) fail("cannot open a window with OpenGL 4.5");
  glfwSetWindowUserPointer(handle_, &dropped_);
  glfwSetDropCallback(handle_, [](GLFWwindow* window, int count, const char** paths) {
    auto& dropped = *static_cast<std::vector<std::filesystem::path>*>(glfwGetWindowUserPointer(window));
    dropped.insert(dropped.end(), paths, paths + count);
  });
  glfwMakeContextCurrent(handle_);
  glfwSwapInterval(1);
  gl::load_functions([](const char* name) { return reinterpret_cast<void*>(glfwGetProcAddress(name)); });
}

void Window::take_events(double patience) {
  if (patience > 0)
    glfwWaitEventsTimeout(patience);
  else
    glfwPollEvents();
}

void Window::wake() { glfwPostEmptyEvent(); }

bool Window::take_close_request() {
  const bool asked = glfwWindowShouldClose(handle_) == GLFW_TRUE;
  glfwSetWindowShouldClose(handle_, GLFW_FALSE);
  return asked;
}

void Window::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(handle_, title.c_str());
}

void Window::swap_buffers() { glfwSwapBuffers(handle_); }

ImageSize Window::pixels() const {
  ImageSize size;
  glfwGetFramebufferSize(handle_, &size.width, &size.height);
  return size;
}

GuiInput::GuiInput(const Window& window) : window_(window.handle()) { ImGui_ImplGlfw_InitForOpenGL(window_, true); }

GuiInput::~GuiInput() { ImGui_ImplGlfw_Shutdown(); }

float GuiInput::begin_frame() const {
  ImGui_ImplGlfw_NewFrame();
  // Where the window's units are already larger than its pixels, as on Wayland, that part of the scale is done.
  float scale = 1;
  glfwGetWindowContentScale(window_, &scale, nullptr);
  return scale / ImGui::GetIO().DisplayFramebufferScale.x;
}

bool GuiInput::has_events() { return !ImGui::GetCurrentContext()->InputEventsQueue.empty(); }

bool GuiInput::is_key_held() { return std::ranges::any_of(ImGui::GetIO().KeysData, &ImGuiKeyData::Down); }

}  // namespace topple::app
