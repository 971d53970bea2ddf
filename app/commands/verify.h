// The debugging options of `topple simulate`.
#pragma once

#include <vector>

#include "app/commands/options.h"

namespace topple {

struct DebugOptions {
  bool verify = false;
  bool checked = false;
  std::optional<int> watch;  ///< a body to trace
  std::optional<std::string> when;
};

/// The checks and the trace go on while these live.
using Watchers = std::vector<std::shared_ptr<void>>;

/// The trace goes to standard error. Throws InputError.
[[nodiscard]] Watchers start_watching(Simulation& simulation, const Scene& scene, const DebugOptions& options);

/// Steps CUDA beside the CPU or, with `--backend cpu`, several threads beside one.
/// Throws std::runtime_error, naming the first kernel and element that differ.
int run_verify(const SceneOptions& options, const Scene& scene, int steps, const RunOptions& run);

}  // namespace topple
