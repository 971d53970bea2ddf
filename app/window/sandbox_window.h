#pragma once

#include <memory>
#include <type_traits>

#include "app/panels/desk.h"
#include "app/panels/gui.h"
#include "app/panels/timing_overlay.h"
#include "app/window/scene_view.h"
#include "app/window/window.h"

namespace topple::app {

/// The frame loop. The window, the back end and the editor must outlive it.
class SandboxWindow {
 public:
  SandboxWindow(Window& window, Backend& backend, Editor& editor);

  /// Until the user quits.
  void run();

 private:
  struct DeleteFence {
    void operator()(GLsync fence) const { glDeleteSync(fence); }
  };

  [[nodiscard]] float framed_aspect() const;
  void wait_for_work();
  void frame();
  void show_panels();
  void show_timings(float top);
  void draw();
  void save_screenshot();
  void present();

  Window* window_;
  Backend* backend_;
  Desk desk_;
  Gui gui_;
  GuiInput input_;
  SceneView view_;
  Canvas canvas_;
  std::unique_ptr<std::remove_pointer_t<GLsync>, DeleteFence> last_frame_;

  TimingTable timings_;
  int timed_edition_ = 0;
  float frame_ms_ = 0;
  Stopwatch since_frame_;
  Stopwatch since_input_;
};

}  // namespace topple::app
