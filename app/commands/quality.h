// Figures that show whether a run was right, so that speed is never bought with a collapse.
#pragma once

#include <span>
#include <vector>

#include "engine/scene/scene.h"

namespace topple {

/// Over the dynamic bodies. A state that is not a number makes its figures so too.
struct Quality {
  double drift = 0;  ///< the furthest that a body is from its start
  double rms_speed = 0;
  double mean_y = 0;
  double joint_gap = 0;  ///< the widest of an unbroken ball, hinge or fixed joint
};

Quality measure_quality(const Scene& scene, std::span<const BodyState> states, const std::vector<bool>& broken_joints);

}  // namespace topple
