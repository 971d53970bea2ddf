// One timed run of a scene, as `simulate` and `bench` both make it.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "app/commands/quality.h"
#include "app/commands/timing.h"
#include "engine/scene/change.h"
#include "engine/simulation.h"

namespace topple {

struct RunResult {
  int steps = 0;
  std::string hash;    ///< 16 hexadecimal digits
  double load_ms = 0;  ///< from the scene's description to a world that is ready to step
  StepTimes step_ms;
  StepStats stats;
  Quality quality;
};

struct FinishedRun {
  RunResult result;
  std::unique_ptr<Simulation> simulation;
};

/// Called, outside the timing, with 0 before the first step and with each step's number after it.
using StepObserver = std::function<void(Simulation& simulation, int step)>;

/// `source` names the scene in the progress line, in warnings and in any InputError. The project's recording is
/// replayed, and its document changes along with the run.
FinishedRun run_scene(Backend& backend, const std::string& source, Project& project, const RunOptions& options,
                      int steps, const StepObserver& observe);

}  // namespace topple
