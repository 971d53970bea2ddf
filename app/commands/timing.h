// How steps and kernels are timed and summed up, for both `simulate` and `bench`.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "engine/simulation.h"

namespace topple {

/// The first steps fill caches and grow buffers, so figures leave them out of any run that has more.
constexpr int warm_up_steps(std::size_t steps) { return steps > 10 ? 10 : 0; }

/// Takes one step, waits for it, and returns its wall time in milliseconds.
float timed_step(Simulation& simulation);

struct StepTimes {
  double mean = 0;
  double p50 = 0;
  double p99 = 0;
  double max = 0;
};

/// Leaves out the warm-up. Percentiles are by nearest rank.
StepTimes summarise(std::vector<float> step_ms);

/// Per step, with all the launches of one name in one stage taken together.
struct KernelTime {
  std::string_view stage;
  std::string_view name;
  double calls = 0;
  double mean_ms = 0;
};

class KernelTimes {
 public:
  void add(std::span<const StepProfile> profiles);
  /// In order of first launch.
  [[nodiscard]] std::vector<KernelTime> per_step() const;

 private:
  std::vector<KernelTime> totals_;
  int steps_ = 0;
};

}  // namespace topple
