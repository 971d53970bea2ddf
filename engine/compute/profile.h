// What the executors report about the time of each launch. docs/profiling.md explains the method.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace topple {

enum class TimerLevel : std::uint8_t { off, stages, kernels };

/// How CUDA gets a step. With plain launches, each kernel's NVTX range fires in every step.
enum class LaunchMode : std::uint8_t { graph, plain };

using HostClock = std::chrono::steady_clock;

inline float milliseconds(HostClock::duration time) { return std::chrono::duration<float, std::milli>(time).count(); }

/// 0xAARRGGBB, for stages in the order of their first launch.
inline constexpr auto stage_colours = std::to_array<std::uint32_t>(
    {0xFF60B2FF, 0xFF54D0BA, 0xFFF4CE6E, 0xFFC494F0, 0xFFA0D474, 0xFFF68C6E, 0xFFF096C4, 0xFF8CDCF0, 0xFFC8B496});

/// What a launch takes of the GPU. All 0 on the CPU, and for a library's call.
struct LaunchShape {
  int grid = 0;
  int block = 0;
  int registers = 0;     ///< for each thread
  int shared_bytes = 0;  ///< for each block
  int local_bytes = 0;   ///< for each thread
  float occupancy = 0;   ///< the share of a multiprocessor's threads that the kernel's resources allow
};

inline constexpr int most_phases = 8;
using PhaseNames = std::span<const char* const>;

/// The `phase_names` of a kernel's function object, if it has any.
template <class Fn>
constexpr PhaseNames phase_names_of() {
  if constexpr (requires { Fn::phase_names; }) {
    static_assert(Fn::phase_names.size() <= most_phases);
    return Fn::phase_names;
  } else {
    return {};
  }
}

/// One launch or, at the stage level, one whole stage with its gaps. The names are string literals.
struct TimedSpan {
  std::string_view stage;
  std::string_view name;  ///< equals `stage` at the stage level
  float start_ms = 0;     ///< from the start of the step
  float ms = 0;
  float gap_ms = 0;  ///< the idle time before it, with the timers' own cost taken off
  int items = 0;
  LaunchShape shape;
  PhaseNames phase_names;
  std::array<float, most_phases> phase_shares{};  ///< of `ms`
};

/// The stage of launches that belong to no step.
inline constexpr std::string_view between_steps = "between steps";

/// The spans, their gaps and `timers_ms` add up to `ms`.
struct StepProfile {
  std::int64_t step = 0;
  float ms = 0;        ///< from the start of the first launch to the end of the last
  float timer_ms = 0;  ///< what timing one launch was measured to cost
  std::vector<TimedSpan> spans;
  float timers_ms = 0;  ///< all that was taken off the gaps
  float tick_ms = 0;    ///< the clock's resolution
  HostClock::time_point began;
  std::vector<TimedSpan> before;  ///< launches since the last step, which start below 0

  /// Appends a span, and takes `cost_ms` off the gap before it: that is where a stamp is written.
  void append(TimedSpan span, float cost_ms) {
    const float idle = span.start_ms > ms ? span.start_ms - ms : 0;
    const float taken = cost_ms < idle ? cost_ms : idle;
    span.gap_ms = idle - taken;
    timers_ms += taken;
    ms = span.start_ms + span.ms;
    spans.push_back(span);
  }
};

}  // namespace topple
