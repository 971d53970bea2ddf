#include "app/commands/simulate.h"

#include <fmt/format.h>

#include <array>

#include <deque>
#include "app/commands/run.h"
#include "app/commands/step_table.h"
#include "app/commands/trace.h"
#include "app/inspector/figure_files.h"
#include "engine/error.h"
#include "engine/io/json_writer.h"

namespace topple {
namespace {

constexpr std::size_t most_tallied_steps = 10'000;

/// Opened before the run, so that a bad path costs no waiting.
struct Outputs {
  explicit Outputs(const SimulateOptions& options) {
    refuse_clashes(std::array{options.scene.source},
                   std::array{options.state_out, options.particles_out, options.field_line_out, options.report,
                              options.trace, options.kernels_out});
    if (options.state_out) tables.emplace_back(StepTable::Of::bodies, *options.state_out);
    if (options.particles_out) tables.emplace_back(StepTable::Of::particles, *options.particles_out);
    if (options.field_line_out) tables.emplace_back(StepTable::Of::field_line, *options.field_line_out);
    if (options.report) report.emplace(*options.report);
    if (options.trace) trace.emplace(*options.trace);
    if (options.kernels_out) kernels.emplace(*options.kernels_out);
  }

  std::deque<StepTable> tables;
  std::optional<OutputFile> report;
  std::optional<TraceFile> trace;
  std::optional<OutputFile> kernels;
};

/// For a run that had its timers off: a few more steps with them on, the first of which only sets them up.
void time_further_steps(Simulation& simulation, LaunchMode launch, Tally& tally) {
  constexpr int further_steps = 10;
  simulation.set_timing(TimerLevel::kernels, launch);
  for (int step = 0; step <= further_steps; ++step) {
    timed_step(simulation);
    for (const StepProfile& profile : simulation.take_profiles()) {
      if (step > 0) tally.add_step(profile);
    }
  }
}

Json json_of(const StepTimes& ms) {
  return JsonObject().add("mean", ms.mean).add("p50", ms.p50).add("p99", ms.p99).add("max", ms.max).done();
}

Json json_of(const StepStats& stats) {
  JsonObject object;
  object.add("awake_bodies", stats.awake_bodies).add("pairs", stats.pairs).add("contacts", stats.contacts);
  object.add("islands", stats.islands).add("colours", stats.colours).add("substeps", stats.substeps);
  return object.add("parked_bodies", stats.parked_bodies).add("broken_joints", stats.broken_joints).done();
}

Json json_of(const Quality& quality) {
  JsonObject object;
  object.add("drift", quality.drift).add("rms_speed", quality.rms_speed);
  return object.add("mean_y", quality.mean_y).add("joint_gap", quality.joint_gap).done();
}

std::string format_report(const Backend& backend, const Scene& scene, const RunResult& run, const Tally& tally) {
  const Figures step = tally.figures();
  JsonObject report(1);
  report.add("backend", backend.name()).add("device", backend.description());
  report.add("bodies", scene.bodies.size()).add("joints", scene.joints.size());
  report.add("steps", run.steps).add("hash", run.hash).add("load_ms", run.load_ms).add("step_ms", json_of(run.step_ms));
  report.add("memory_bytes", run.stats.memory_bytes).add("stats", json_of(run.stats));
  report.add("quality", json_of(run.quality))
      .add("timers", timers_json(step, tally))
      .add("kernels", kernels_json(step));
  return report.done().text + '\n';
}

}  // namespace

int run_simulate(const SimulateOptions& options) {
  if (options.state_every && !options.state_out && !options.particles_out && !options.field_line_out)
    throw InputError("--state-every needs --state-out, --particles-out or --field-line-out");
  Project project = open_project(options.scene);
  const Scene& scene = project.document;
  const int steps = step_count(options.stepping, scene.settings);
  if (options.debug.verify) return run_verify(options.scene, scene, steps, options.stepping.run);
  Outputs outputs(options);
  RunOptions run_options = options.stepping.run;
  if (outputs.trace && run_options.timers == TimerLevel::off) run_options.timers = TimerLevel::kernels;
  const std::unique_ptr<Backend> backend = open_backend(options.scene);

  Watchers watchers;
  Tally tally("step", most_tallied_steps);
  const auto observe = [&](Simulation& simulation, int step) {
    if (step == 0) watchers = start_watching(simulation, scene, options.debug);
    if (step == steps || (options.state_every && step % *options.state_every == 0)) {
      for (StepTable& table : outputs.tables) table.add(step, scene, simulation);
    }
    for (const StepProfile& profile : simulation.take_profiles()) {
      if (step > warm_up_steps(steps)) tally.add_step(profile);
      if (!outputs.trace) continue;
      outputs.trace->add(profile);
      outputs.trace->add_counts(profile.began, simulation.stats());
    }
  };
  const auto [result, simulation] = run_scene(*backend, options.scene.source, project, run_options, steps, observe);
  watchers.clear();

  for (StepTable& table : outputs.tables) table.commit();
  if (outputs.trace) outputs.trace->commit();
  if ((outputs.report || outputs.kernels) && run_options.timers == TimerLevel::off)
    time_further_steps(*simulation, run_options.launch, tally);
  if (outputs.kernels) {
    outputs.kernels->write(figures_csv(std::array{tally.figures()}));
    outputs.kernels->commit();
  }
  if (outputs.report) {
    outputs.report->write(format_report(*backend, scene, result, tally));
    outputs.report->commit();
  }
  // An output may be standard output itself.
  fmt::println(!outputs.tables.empty() || outputs.trace || outputs.report || outputs.kernels ? stderr : stdout,
               "{} bodies, {} steps, {:.3f} ms a step (p99 {:.3f}), hash {}", scene.bodies.size(), steps,
               result.step_ms.mean, result.step_ms.p99, result.hash);
  return 0;
}

}  // namespace topple
