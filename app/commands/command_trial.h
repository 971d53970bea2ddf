// `topple bench commands:SCENE`: how long a user waits for each command, with each of its outputs.
#pragma once

#include "app/commands/trial.h"

namespace topple {

/// Starts this program once for each, so a time includes loading the scene and opening the back end. The gate is that
/// it succeeds.
std::vector<Timing> time_commands(Backend& backend, const TrialOptions& options);

}  // namespace topple
