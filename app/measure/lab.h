#pragma once

#include "app/debug/debug_panel.h"
#include "app/measure/measure_panel.h"

namespace topple::app {

class Editor;

/// The Measure bar and the Debug window, and what they draw over the scene.
class Lab {
 public:
  /// Call it each frame before steps are queued, since it may wait for them. A failure becomes a notice.
  void show(Editor& editor);
  [[nodiscard]] const Overlay& overlay() const { return shown_; }

  bool shows_measure = false;
  bool shows_debug = false;

 private:
  MeasurePanel measure_;
  DebugPanel debug_;
  Overlay chosen_;
  Overlay shown_;
};

}  // namespace topple::app
