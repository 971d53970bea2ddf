// The scenes that `topple bench` runs by default, and what each must look like at the end.
#pragma once

#include <limits>
#include <span>
#include <string_view>

#include "app/commands/quality.h"

namespace topple {

/// Gates apply after this many steps, with sleep off.
inline constexpr int gated_steps = 600;

struct Gate {
  static constexpr double any = std::numeric_limits<double>::infinity();
  double most_drift = any;
  double most_rms_speed = any;
  double least_mean_y = -any;
  double most_joint_gap = any;
};

struct SuiteScene {
  std::string_view source;
  Gate gate;
  bool hard = false;  ///< four substeps cannot hold it up, so it runs with automatic ones only
};

std::span<const SuiteScene> bench_suite();

/// Null for a scene that is not in the suite.
const Gate* gate_for(std::string_view source);

bool holds(const Gate& gate, const Quality& quality);

}  // namespace topple
