// How steps are timed and summed up, for both `simulate` and `bench`.
#pragma once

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
  double noise = 0;  ///< of the mean, as noise_of gives it
};

/// Leaves out the warm-up. Percentiles are by nearest rank.
StepTimes summarise(std::vector<float> step_ms);

}  // namespace topple
