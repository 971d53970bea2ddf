#pragma once

#include <memory>
#include <type_traits>

#include "app/files/files.h"
#include "app/inspector/kernel_inspector.h"
#include "app/measure/lab.h"
#include "app/panels/gui.h"
#include "app/panels/workbench.h"
#include "app/window/scene_view.h"
#include "app/window/window.h"

namespace topple::app {

/// The frame loop. The window, the back end and the editor must outlive it.
class SandboxWindow {
 public:
  /// `offers_gallery` is for a start with no scene named.
  SandboxWindow(Window& window, SwitchableBackend& backend, Editor& editor, bool offers_gallery);

  /// Until the user quits.
  void run();

 private:
  struct DeleteFence {
    void operator()(GLsync fence) const { glDeleteSync(fence); }
  };

  [[nodiscard]] bool is_busy() const;
  void wait_for_work();
  void frame();
  void show_instruments();
  void keep_preferences();
  void draw(FrameTimer& timer);
  void save_screenshot(const Canvas& canvas);
  void present();

  Window* window_;
  Editor* editor_;
  Gui gui_;
  GuiInput input_;
  Files files_;
  Workbench bench_;
  KernelInspector inspector_;
  Lab lab_;
  SceneView view_;
  Canvas canvas_;
  std::unique_ptr<std::remove_pointer_t<GLsync>, DeleteFence> last_frame_;

  Preferences kept_preferences_;
  Stopwatch since_frame_;
  Stopwatch since_input_;
};

}  // namespace topple::app
