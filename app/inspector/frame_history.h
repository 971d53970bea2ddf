// The latest frames and the figures over them, with no window in it.
#pragma once

#include <array>
#include <deque>
#include <optional>

#include "app/inspector/frame.h"
#include "app/inspector/tally.h"

namespace topple {

/// A limit on each frame's time, or on each step's.
struct Threshold {
  bool armed = false;
  bool on_steps = false;
  float ms = 33;
};

/// The step, the launches between steps, the frame on the CPU, and OpenGL's passes.
using Capture = std::array<Figures, 4>;

class FrameHistory {
 public:
  static constexpr std::size_t length = 300;

  /// While frozen, it takes only what belongs to the frames that it has.
  void add_frame(TimedFrame frame);
  void add_step(StepProfile profile);
  void add_opengl(std::int64_t frame_number, std::vector<TimedSpan> passes);
  /// For when the scene or the way of running it changes. The frames stay.
  void restart_figures() { tallies_ = {}; }

  /// Freezes on that frame.
  void open(std::int64_t frame_number) { opened_ = frame_number; }
  void freeze();
  void thaw() { opened_.reset(); }
  [[nodiscard]] bool frozen() const { return opened_.has_value(); }

  [[nodiscard]] const std::deque<TimedFrame>& frames() const { return frames_; }
  /// The opened frame, or else the latest whose step and passes have arrived. Null before the first.
  [[nodiscard]] const TimedFrame* shown() const;
  [[nodiscard]] Capture capture() const;
  [[nodiscard]] const Tally& steps() const { return tallies_.steps; }

  /// The first time that it is passed, it disarms and opens that frame.
  Threshold threshold;

 private:
  struct Tallies {
    Tally steps{"step", length};
    Tally between{between_steps, length};
    Tally cpu{"frame on the CPU", length};
    Tally opengl{"OpenGL", length};
  };

  void watch(bool is_step, float ms, const TimedFrame& frame);

  std::deque<TimedFrame> frames_;
  Tallies tallies_;
  std::optional<std::int64_t> opened_;
};

}  // namespace topple
