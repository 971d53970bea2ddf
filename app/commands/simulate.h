#pragma once

#include <optional>
#include <string>

#include "app/commands/options.h"

namespace topple {

struct SimulateOptions {
  SceneOptions scene;
  StepOptions stepping;
  std::optional<std::string> state_out;
  std::optional<int> state_every;
  std::optional<std::string> report;
  std::optional<std::string> trace;
};

int run_simulate(const SimulateOptions& options);

}  // namespace topple
