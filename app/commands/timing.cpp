#include "app/commands/timing.h"

#include <algorithm>
#include <numeric>

#include "app/commands/progress.h"
#include "app/inspector/tally.h"

namespace topple {

float timed_step(Simulation& simulation) {
  const Stopwatch clock;
  simulation.step();
  simulation.finish();
  return static_cast<float>(clock.ms());
}

StepTimes summarise(std::vector<float> step_ms) {
  if (step_ms.empty()) return {};
  step_ms.erase(step_ms.begin(), step_ms.begin() + warm_up_steps(step_ms.size()));
  const float noise = noise_of(step_ms);
  std::ranges::sort(step_ms);
  const double mean = std::accumulate(step_ms.begin(), step_ms.end(), 0.0) / static_cast<double>(step_ms.size());
  return {mean, percentile(step_ms, 50), percentile(step_ms, 99), step_ms.back(), noise};
}

}  // namespace topple
