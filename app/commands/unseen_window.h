#pragma once

#include "app/files/files.h"
#include "app/measure/lab.h"
#include "app/panels/gui.h"
#include "app/panels/workbench.h"
#include "app/render/headless_context.h"
#include "app/render/renderer.h"

namespace topple::app {

/// The window's panels and picture with no display, for timing. The back end must outlive it.
class UnseenWindow {
 public:
  /// It starts paused. Autosaves go to `folder`.
  UnseenWindow(Backend& backend, Project project, const std::filesystem::path& folder);

  /// One frame, until the picture is ready to draw. While the run plays, it takes one step. A failure throws.
  void frame();
  /// Draws the last frame's picture, and waits for it.
  void draw();
  /// Opens Measure, flips the check box with that label, and closes it.
  void tick_measure(const char* label);

 private:
  HeadlessContext context_;
  Gui gui_;

 public:
  Editor editor;
  Files files;
  Workbench bench;
  Lab lab;
  /// Drawn in place of the one that is chosen in the panels.
  std::optional<Overlay> overlay;

 private:
  Renderer renderer_;
};

}  // namespace topple::app
