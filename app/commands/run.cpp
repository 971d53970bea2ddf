#include "app/commands/run.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/commands/progress.h"
#include "engine/io/blame.h"

namespace topple {
namespace {

StepTimes take_steps(Simulation& simulation, const std::string& label, int steps, const StepObserver& observe) {
  Progress progress(label, steps);
  std::vector<float> step_ms;
  observe(simulation, 0);
  for (int step = 1; step <= steps; ++step) {
    step_ms.push_back(timed_step(simulation));
    observe(simulation, step);
    progress.show(step);
  }
  return summarise(std::move(step_ms));
}

void warn_of_parked(const std::string& source, std::span<const BodyState> states) {
  const auto first = std::ranges::find_if(states, &BodyState::parked);
  if (first == states.end()) return;
  fmt::println(stderr, "topple: {}: bodies parked after leaving the world or turning non-finite: {}, from bodies[{}]",
               source, std::ranges::count_if(states, &BodyState::parked), first - states.begin());
}

}  // namespace

FinishedRun run_scene(Backend& backend, const std::string& source, const Scene& scene, const RunOptions& options,
                      int steps, const StepObserver& observe) {
  return blaming(source, [&] {
    const Stopwatch loading;
    std::unique_ptr<Simulation> simulation = backend.load(scene, options);
    simulation->finish();
    RunResult result{.steps = steps, .load_ms = loading.ms()};
    result.step_ms = take_steps(*simulation, source, steps, observe);
    result.hash = fmt::format("{:016x}", simulation->hash());
    result.stats = simulation->stats();
    const std::vector<BodyState> states = simulation->states();
    result.quality = measure_quality(scene, states, simulation->broken_joints());
    warn_of_parked(source, states);
    return FinishedRun{result, std::move(simulation)};
  });
}

}  // namespace topple
