#include "app/commands/timing.h"

#include <algorithm>
#include <numeric>

#include "app/commands/progress.h"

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
  std::ranges::sort(step_ms);
  const auto percentile = [&](std::size_t percent) { return step_ms[(percent * step_ms.size() + 99) / 100 - 1]; };
  const double total = std::accumulate(step_ms.begin(), step_ms.end(), 0.0);
  return {total / static_cast<double>(step_ms.size()), percentile(50), percentile(99), step_ms.back()};
}

void KernelTimes::add(std::span<const StepProfile> profiles) {
  for (const StepProfile& profile : profiles) {
    ++steps_;
    for (const TimedSpan& span : profile.spans) {
      auto row = std::ranges::find_if(
          totals_, [&](const KernelTime& known) { return known.name == span.name && known.stage == span.stage; });
      if (row == totals_.end()) row = totals_.insert(row, {span.stage, span.name});
      row->calls += 1;
      row->mean_ms += span.ms;
    }
  }
}

std::vector<KernelTime> KernelTimes::per_step() const {
  std::vector<KernelTime> rows = totals_;
  for (KernelTime& row : rows) {
    row.calls /= steps_;
    row.mean_ms /= steps_;
  }
  return rows;
}

}  // namespace topple
