#pragma once

#include "app/commands/trial.h"

namespace topple {

/// Loads, edits, runs, draws and drops mixed scenes, as many times as the argument says. Its gates are that the host's
/// and the GPU's memory stay flat.
std::vector<Timing> run_soak(Backend& backend, const TrialOptions& options);
void check_soak(const TrialOptions& options);

}  // namespace topple
