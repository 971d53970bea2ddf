#pragma once

#include <deque>

#include "app/debug/buffer_browser.h"
#include "app/measure/lab_bench.h"
#include "app/measure/overlay.h"

namespace topple::app {

/// The engine's own structures: drawn, as tables, traced and checked.
class DebugPanel {
 public:
  DebugPanel() = default;
  DebugPanel(const DebugPanel&) = delete;  // the trace points back to it
  DebugPanel& operator=(const DebugPanel&) = delete;
  ~DebugPanel() = default;

  /// The contents of its window.
  void show(const LabBench& bench, Overlay& overlay);
  /// Keeps the trace and the checks on whichever simulation is running. Call it whether shown or not.
  void update(const LabBench& bench);

 private:
  void choose_body(const LabBench& bench);
  void show_trace(Instruments& instruments);
  void restart_trace(Instruments& instruments);

  BufferBrowser browser_;
  int body_ = 0;
  int selected_ = -1;
  bool checked_ = false;
  bool tracing_ = false;
  std::array<char, 128> condition_{};
  std::string complaint_;
  std::deque<std::string> lines_;
  std::shared_ptr<LaunchObserver> trace_;
  std::vector<std::shared_ptr<void>> observing_;
};

}  // namespace topple::app
