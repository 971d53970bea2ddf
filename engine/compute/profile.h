// What the executors report about the time of each launch.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace topple {

enum class TimerLevel : std::uint8_t { off, stages, kernels };

/// How CUDA gets a step. With plain launches, each kernel's NVTX range fires in every step.
enum class LaunchMode : std::uint8_t { graph, plain };

/// One launch or, at the stage level, one whole stage. The names are string literals.
struct TimedSpan {
  std::string_view stage;
  std::string_view name;  ///< equals `stage` at the stage level
  float start_ms = 0;     ///< from the start of the step
  float ms = 0;           ///< with the timer's own cost taken off
};

struct StepProfile {
  std::int64_t step = 0;
  float ms = 0;        ///< the whole step on the device, timers included
  float timer_ms = 0;  ///< what was taken off each span
  std::vector<TimedSpan> spans;
};

}  // namespace topple
