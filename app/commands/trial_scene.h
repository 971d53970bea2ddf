// The scenes in which actions and commands are timed.
#pragma once

#include "app/commands/trial.h"

namespace topple {

/// The argument is any scene, or a number N for `pile:N`. Some kinds of size have no built-in scene, so it can also be
/// about N bodies as `generated:N`, from one generator; `grouped:N`, each with a name and in groups of ten; or
/// `hulls:N`, each with a shape of its own. Sleep is off. Throws InputError.
Project open_trial_scene(const TrialOptions& options);
inline void check_trial_scene(const TrialOptions& options) { open_trial_scene(options); }

}  // namespace topple
