#pragma once

#include "engine/scene/generators/layout.h"

namespace topple {

/// Length, width and thickness of the common wooden toy.
inline constexpr Vec3 toy_plank{0.12F, 0.024F, 0.008F};

/// A stepped spire of planks on edge, each level across the last. An odd count is rounded down.
/// Each tier is a grid of square columns, and every column stands on four of the tier below, which ties them together.
Layout plank_tower(int planks, Vec3 plank = toy_plank);

}  // namespace topple
