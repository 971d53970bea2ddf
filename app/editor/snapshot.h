#pragma once

#include <span>
#include <vector>

#include "engine/scene/scene.h"

namespace topple::app {

/// Takes out the bodies that `unwanted` marks, with their joints.
Scene without_bodies(Scene scene, const std::vector<bool>& unwanted);

/// A scene that starts where a run of `scene` has got to, without its parked bodies and broken joints.
Scene snapshot_of(Scene scene, std::span<const BodyState> states, const std::vector<bool>& broken_joints);

}  // namespace topple::app
