// A step with time planted in it, for both executors.
#pragma once

#include <functional>

#include "engine/compute/buffer.h"
#include "engine/compute/step_work.h"

namespace topple {

inline constexpr float planted_ms = 4;

/// `Wait` is a function object that takes so many milliseconds.
template <class Wait>
struct LastItemWaits {
  float ms;
  int items;

  TOPPLE_HD void operator()(int i) const {
    if (i == items - 1) Wait{}(ms);
  }
};

template <class Wait>
struct TwoPhases {
  static constexpr std::array phase_names{"brief", "long", "never"};

  template <class Team>
  TOPPLE_HD void operator()(const Team& team, int /*group*/ = 0) const {
    for (int i = 0; i < 4; ++i) {
      team.phase(i % 2);
      team.for_each(0, 1, LastItemWaits<Wait>{planted_ms * (i % 2 == 0 ? 0.125F : 0.375F), 1});
      team.sync();
    }
  }
};

/// The profile of the second run of a step, as the first loads the kernels.
template <class Executor>
StepProfile profile_of(Executor& run, const std::function<void()>& record) {
  const Buffer<int> halt(run, 1);
  run.forget_recordings();
  StepProfile profile;
  for (int i = 0; i < 2; ++i) {
    run.submit({record, 0, halt.data(), halt.data(), sizeof(int)});
    profile = run.take_finished(true)->profile;
  }
  return profile;
}

inline constexpr int planted_items = 100'000;

/// Three kernels, of which the second takes `slow_ms` more than the others, and comes after `stall`.
template <class Wait, class Executor>
StepProfile profile_planted(Executor& run, float slow_ms, const std::function<void()>& stall = [] {}) {
  return profile_of(run, [&] {
    run.stage("first");
    run.for_each("before", {1}, LastItemWaits<Wait>{0, 1});
    stall();
    run.stage("second");
    run.for_each("suspect", {planted_items}, LastItemWaits<Wait>{slow_ms, planted_items});
    run.for_each("after", {1}, LastItemWaits<Wait>{0, 1});
  });
}

template <class Wait, class Executor>
StepProfile profile_phases(Executor& run) {
  return profile_of(run, [&] {
    run.stage("fused");
    run.together("together", 10'000, TwoPhases<Wait>{});
    run.per_group("in groups", {3}, TwoPhases<Wait>{});
  });
}

inline float sum_of_parts(const StepProfile& profile) {
  float ms = profile.timers_ms;
  for (const TimedSpan& span : profile.spans) ms += span.gap_ms + span.ms;
  return ms;
}

}  // namespace topple
