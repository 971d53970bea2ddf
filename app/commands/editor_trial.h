// `topple bench editor:SCENE`: how long a user waits for each action in the window.
#pragma once

#include "app/commands/trial.h"

namespace topple {

/// Times each action at the start and in a run with sleep off, until the panels are done and the picture is ready to
/// draw. The goals are for the slowest try, with 100,000 bodies.
std::vector<Timing> time_editor(Backend& backend, const TrialOptions& options);

}  // namespace topple
