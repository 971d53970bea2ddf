#pragma once

#include "app/inspector/frame_history.h"

namespace topple::app {

/// The history's shown frame, in lanes. The wheel zooms, a drag pans, and a double click on a span fills the view.
class TimelineView {
 public:
  /// `step` gives the stages their colours.
  void show(const FrameHistory& history, const Figures& step);

 private:
  enum class Fit : std::uint8_t { frame, step, neither };

  void fit(const TimedFrame& frame);

  Fit fit_ = Fit::frame;
  double from_ms_ = 0;
  double to_ms_ = 1;
};

}  // namespace topple::app
