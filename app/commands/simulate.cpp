#include "app/commands/simulate.h"

#include <fmt/format.h>

#include <array>

#include "app/commands/run.h"
#include "app/commands/state_file.h"
#include "app/commands/trace.h"
#include "engine/io/json_writer.h"

namespace topple {
namespace {

/// Opened before the run, so that a bad path costs no waiting.
struct Outputs {
  explicit Outputs(const SimulateOptions& options) {
    refuse_clashes(std::array{options.scene.source}, std::array{options.state_out, options.report, options.trace});
    if (options.state_out) states.emplace(*options.state_out);
    if (options.report) report.emplace(*options.report);
    if (options.trace) trace.emplace(*options.trace);
  }

  std::optional<StateFile> states;
  std::optional<OutputFile> report;
  std::optional<TraceFile> trace;
};

/// For a run that had its timers off: a few more steps with them on, the first of which only sets them up.
KernelTimes time_further_steps(Simulation& simulation, LaunchMode launch) {
  constexpr int further_steps = 10;
  simulation.set_timing(TimerLevel::kernels, launch);
  KernelTimes kernels;
  for (int step = 0; step <= further_steps; ++step) {
    timed_step(simulation);
    const std::vector<StepProfile> profiles = simulation.take_profiles();
    if (step > 0) kernels.add(profiles);
  }
  return kernels;
}

Json json_of(const KernelTimes& kernels) {
  JsonArray rows(2);
  for (const KernelTime& kernel : kernels.per_step()) {
    JsonObject row;
    row.add("name", kernel.name).add("stage", kernel.stage);
    rows.add(row.add("calls", kernel.calls).add("mean_ms", static_cast<float>(kernel.mean_ms)).done());
  }
  return rows.done();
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

std::string format_report(const Backend& backend, const Scene& scene, const RunResult& run,
                          const KernelTimes& kernels) {
  JsonObject report(1);
  report.add("backend", backend.name()).add("device", backend.description());
  report.add("bodies", scene.bodies.size()).add("joints", scene.joints.size());
  report.add("steps", run.steps).add("hash", run.hash).add("load_ms", run.load_ms).add("step_ms", json_of(run.step_ms));
  report.add("memory_bytes", run.stats.memory_bytes).add("stats", json_of(run.stats));
  report.add("quality", json_of(run.quality)).add("kernels", json_of(kernels));
  return report.done().text + '\n';
}

}  // namespace

int run_simulate(const SimulateOptions& options) {
  const Scene scene = open_scene(options.scene);
  const int steps = step_count(options.stepping, scene.settings);
  if (options.debug.verify) return run_verify(options.scene, scene, steps, options.stepping.run);
  Outputs outputs(options);
  RunOptions run_options = options.stepping.run;
  if (outputs.trace && run_options.timers == TimerLevel::off) run_options.timers = TimerLevel::kernels;
  const std::unique_ptr<Backend> backend = open_backend(options.scene);

  KernelTimes kernels;
  Watchers watchers;
  const auto observe = [&](Simulation& simulation, int step) {
    if (step == 0) watchers = start_watching(simulation, scene, options.debug);
    const bool wanted = step == steps || (options.state_every && step % *options.state_every == 0);
    if (outputs.states && wanted) outputs.states->add(step, scene, simulation.states());
    const std::vector<StepProfile> profiles = simulation.take_profiles();
    if (step > warm_up_steps(steps)) kernels.add(profiles);
    if (!outputs.trace) return;
    for (const StepProfile& profile : profiles) outputs.trace->add(profile);
  };
  const auto [result, simulation] = run_scene(*backend, options.scene.source, scene, run_options, steps, observe);
  watchers.clear();

  if (outputs.states) outputs.states->commit();
  if (outputs.trace) outputs.trace->commit();
  if (outputs.report) {
    if (run_options.timers == TimerLevel::off) kernels = time_further_steps(*simulation, run_options.launch);
    outputs.report->write(format_report(*backend, scene, result, kernels));
    outputs.report->commit();
  }
  // An output may be standard output itself.
  fmt::println(outputs.states || outputs.trace || outputs.report ? stderr : stdout,
               "{} bodies, {} steps, {:.3f} ms a step (p99 {:.3f}), hash {}", scene.bodies.size(), steps,
               result.step_ms.mean, result.step_ms.p99, result.hash);
  return 0;
}

}  // namespace topple
