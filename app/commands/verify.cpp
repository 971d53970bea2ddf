#include "app/commands/verify.h"

#include <fmt/format.h>

#include "app/commands/progress.h"
#include "engine/debug/body_trace.h"
#include "engine/debug/checks.h"
#include "engine/debug/comparison.h"
#include "engine/error.h"
#include "engine/io/blame.h"

namespace topple {

Watchers start_watching(Simulation& simulation, const Scene& scene, const DebugOptions& options) {
  Instruments& instruments = simulation.instruments();
  Watchers watchers;
  if (options.watch) {
    if (*options.watch >= std::ssize(scene.bodies)) {
      throw InputError(
          fmt::format("--watch {}: bodies count from 0, and there are {}", *options.watch, scene.bodies.size()));
    }
    std::optional<TraceCondition> condition;
    if (options.when)
      condition = blaming("--when", [&] { return parse_condition(*options.when, instruments.tables()); });
    const auto print = [](const std::string& line) { fmt::println(stderr, "{}", line); };
    watchers.push_back(instruments.observe(trace_body(*options.watch, condition, print)));
  }
  if (options.checked) watchers.push_back(instruments.observe(check_launch));
  return watchers;
}

int run_verify(const SceneOptions& options, const Scene& scene, int steps, const RunOptions& run) {
  const std::unique_ptr<Backend> tested = open_backend(options);
  const std::unique_ptr<Backend> reference = open_cpu_backend(tested->name() == "cpu" ? 1 : options.threads);
  const auto name_of = [](const Backend& backend) {
    return fmt::format("{} ({})", backend.name(), backend.description());
  };
  return blaming(options.source, [&] {
    const std::unique_ptr<Simulation> first = tested->load(scene, run);
    const std::unique_ptr<Simulation> second = reference->load(scene, {});
    std::optional<Progress> progress(std::in_place, options.source, steps);
    if (const auto found = find_difference(*first, *second, steps, [&](int done) { progress->show(done); })) {
      throw std::runtime_error(fmt::format("{}: {} is {} on {}, but {} on {}", found->moment, found->element,
                                           found->first, name_of(*tested), found->second, name_of(*reference)));
    }
    progress.reset();
    fmt::println("{} and {} agree for {} steps, hash {:016x}", name_of(*tested), name_of(*reference), steps,
                 first->hash());
    return 0;
  });
}

}  // namespace topple
