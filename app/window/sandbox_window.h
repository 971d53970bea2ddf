#pragma once

#include "app/files/files.h"
#include "app/inspector/kernel_inspector.h"
#include "app/measure/lab.h"
#include "app/panels/gui.h"
#include "app/panels/workbench.h"
#include "app/photo/photo_mode.h"
#include "app/window/capturing.h"
#include "app/window/film_panel.h"
#include "app/window/scene_view.h"
#include "app/window/window.h"

namespace topple::app {

/// The frame loop. All that it is given must outlive it.
class SandboxWindow {
 public:
  struct Opening {
    bool offers_gallery = false;                ///< for a start with no scene named
    std::optional<Camera> camera;               ///< in place of the scene's opening view
    std::size_t most_history_bytes = SIZE_MAX;  ///< whatever the preferences say
  };

  /// Each frame is put together on `canvas`.
  SandboxWindow(Window& window, SwitchableBackend& backend, Editor& editor, Files& files, Canvas& canvas,
                const Opening& opening);
  SandboxWindow(const SandboxWindow&) = delete;
  SandboxWindow& operator=(const SandboxWindow&) = delete;
  ~SandboxWindow() { files_.abandon_work(); }

  /// Until the user quits, or a stop signal is waiting.
  void run();

 private:
  [[nodiscard]] bool is_busy() const;
  void wait_for_work();
  void frame();
  void show_instruments();
  void keep_preferences();
  void set_history_budget();
  void show_title();
  /// Of the scene's part of the window, as the last panels left it.
  [[nodiscard]] Shot view_shot() const;
  /// Puts the scene's picture in its place on a canvas of the whole window, and the panels over it.
  void compose(const Canvas* picture, ImageSize picture_size, const Canvas& canvas) const;
  void draw(FrameTimer& timer);
  void draw_still(const Shot& shot, const std::function<void(const Canvas&)>& take);
  void take_scene_screenshot(std::optional<ImageSize> size);
  void take_window_screenshot(ImageSize size);
  void take_screenshot();
  void lay_out_for(ImageSize size);
  void present();

  Window* window_;
  Backend* backend_;
  Editor* editor_;
  Files& files_;
  Canvas& canvas_;
  std::optional<Camera> opening_camera_;
  std::size_t most_history_bytes_;
  Gui gui_;
  GuiInput input_;
  Workbench bench_;
  KernelInspector inspector_;
  Lab lab_;
  SceneView view_;
  Capturing capturing_;
  FilmPanel film_panel_;
  PhotoMode photo_mode_;
  std::shared_ptr<const LinearPicture> shown_photo_;
  gl::FrameFence fence_;

  Preferences kept_preferences_;
  float gui_scale_ = 1;
  Stopwatch since_frame_;
  Stopwatch since_input_;
};

}  // namespace topple::app
