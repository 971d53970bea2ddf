#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "app/render/image_size.h"

struct GLFWwindow;

namespace topple::app {

/// A desktop window, whose OpenGL 4.5 context is current while it lives.
class Window {
 public:
  /// Throws, with the way out, if there is no display or no such context.
  explicit Window(ImageSize size);

  /// Takes in the events so far. With `patience` above 0, it waits that many seconds for one.
  static void take_events(double patience);
  /// Ends that wait, from any thread.
  static void wake();
  /// True once for each time that the user asks to close it.
  bool take_close_request();
  [[nodiscard]] std::vector<std::filesystem::path> take_dropped_files() { return std::exchange(dropped_, {}); }
  void set_title(const std::string& title);
  void swap_buffers();

  [[nodiscard]] ImageSize pixels() const;
  [[nodiscard]] GLFWwindow* handle() const { return handle_; }

 private:
  struct Library {
    Library();
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;
    ~Library();
  };

  Library library_;
  GLFWwindow* handle_ = nullptr;  ///< the library destroys it
  std::string title_;
  std::vector<std::filesystem::path> dropped_;
};

/// Feeds a window's events to Dear ImGui, whose context must outlive it.
class GuiInput {
 public:
  explicit GuiInput(const Window& window);
  GuiInput(const GuiInput&) = delete;
  GuiInput& operator=(const GuiInput&) = delete;
  ~GuiInput();

  /// Returns the scale that suits the window's screen.
  [[nodiscard]] float begin_frame() const;
  /// ImGui spreads a burst of events over several frames.
  [[nodiscard]] static bool has_events();
  /// A held key repeats, or flies the camera, with no further events.
  [[nodiscard]] static bool is_key_held();

 private:
  GLFWwindow* window_;
};

}  // namespace topple::app
