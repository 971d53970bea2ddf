#pragma once

#include "app/commands/options.h"

namespace topple {

struct ProbeOptions {
  SceneOptions scene;
  Ray ray;  ///< --ray
};

/// Prints what the ray meets before the first step, as JSON.
int run_probe(const ProbeOptions& options);

}  // namespace topple
