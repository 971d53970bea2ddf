#include "app/commands/run.h"

#include <fmt/format.h>

#include <vector>

#include "app/commands/progress.h"
#include "app/tell.h"
#include "engine/fields/fields.h"
#include "engine/io/blame.h"
#include "engine/particles/particles.h"
#include "engine/scene/replay.h"

namespace topple {
namespace {

StepTimes take_steps(Simulation& simulation, Replay& replay, const std::string& label, int steps,
                     const StepObserver& observe) {
  Progress progress(label, steps);
  std::vector<float> step_ms;
  observe(simulation, 0);
  for (int step = 1; step <= steps; ++step) {
    step_ms.push_back(timed_step(simulation));
    replay.after_step();
    observe(simulation, step);
    progress.show(step);
  }
  return summarise(std::move(step_ms));
}

void warn_of_parked(const std::string& source, const Document& document, std::span<const BodyState> states) {
  std::vector<int> lost;
  for (int id = 0; id < std::ssize(states); ++id) {
    if (states[id].parked && document.has_body(id) && !document.bodies[id].start.parked) lost.push_back(id);
  }
  if (lost.empty()) return;
  tell(fmt::format("{}: bodies parked after leaving the world or turning non-finite: {}, from bodies[{}]", source,
                   lost.size(), lost.front()));
}

void warn_of_stopped_taps(const std::string& source, const ParticleStats& stats) {
  if (stats.stopping_limit > 0) tell(fmt::format("{}: {}", source, stopped_tap_message(stats)));
}

}  // namespace

FinishedRun run_scene(Backend& backend, const std::string& source, Project& project, const RunOptions& options,
                      int steps, const StepObserver& observe) {
  return blaming(source, [&] {
    Document& scene = project.document;
    const Stopwatch loading;
    std::unique_ptr<Simulation> simulation = backend.load(scene, options);
    simulation->finish();
    RunResult result{.steps = steps, .load_ms = loading.ms()};
    Replay replay(scene, *simulation, project.recording, source);
    result.step_ms = take_steps(*simulation, replay, source, steps, observe);
    result.hash = fmt::format("{:016x}", simulation->hash());
    result.stats = simulation->stats();
    const std::vector<BodyState> states = simulation->states();
    result.quality = measure_quality(scene, states, simulation->broken_joints());
    warn_of_parked(source, scene, states);
    if (const std::string trouble = simulation->fields().trouble(); !trouble.empty())
      tell(fmt::format("{}: {}", source, trouble));
    warn_of_stopped_taps(source, simulation->particles().stats());
    return FinishedRun{result, std::move(simulation)};
  });
}

}  // namespace topple
