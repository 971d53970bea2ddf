// The CPU executor's timers.
#pragma once

#include <atomic>
#include <functional>

#include "engine/compute/profile.h"

namespace topple {

/// Clock ticks in each phase of a launch, summed over its teams. The last is for time before any phase.
using PhaseTotals = std::array<std::atomic<HostClock::rep>, most_phases + 1>;

/// Times one team's phases, for as long as it lives. With no totals to add to, it does nothing.
class CpuPhaseClock {
 public:
  explicit CpuPhaseClock(PhaseTotals* totals) : totals_(totals) {
    if (totals != nullptr) since_ = HostClock::now();
  }
  CpuPhaseClock(const CpuPhaseClock&) = delete;
  CpuPhaseClock& operator=(const CpuPhaseClock&) = delete;
  ~CpuPhaseClock() { enter(most_phases); }

  void enter(int phase) {
    if (totals_ != nullptr) switch_to(phase);
  }

 private:
  void switch_to(int phase);

  PhaseTotals* totals_;
  HostClock::time_point since_;
  int phase_ = most_phases;
};

class CpuTimer {
 public:
  void set_level(TimerLevel level);
  [[nodiscard]] TimerLevel level() const { return level_; }
  /// Null unless phases are timed.
  [[nodiscard]] PhaseTotals* phase_totals() { return level_ == TimerLevel::kernels ? &phases_ : nullptr; }

  /// Runs `work`, which `span` describes.
  void time(TimedSpan span, const std::function<void()>& work);
  /// All that was timed since the last call.
  StepProfile take_profile();

 private:
  struct Launch {
    TimedSpan span;
    HostClock::time_point start;
  };

  static constexpr std::size_t most_between_steps = 64;

  TimerLevel level_ = TimerLevel::off;
  float clock_ms_ = 0;
  PhaseTotals phases_{};
  std::vector<Launch> in_step_;
  std::vector<Launch> before_step_;
};

}  // namespace topple
