#pragma once

#include "engine/scene/generators/layout.h"

namespace topple {

struct HouseSize {
  int length = 16;                      ///< in bricks, along X; 13 or more
  int depth = 12;                       ///< in bricks; 6 or more
  int rows = 34;                        ///< 12 or more
  Vec3 brick{0.215F, 0.065F, 0.1025F};  ///< less than half as wide as it is long
};

/// Four dry walls bonded at the corners, with a door toward +Z and windows, all under lintels.
Layout house_walls(const HouseSize& size);

/// Triangular slices that lie across the walls and make a gabled roof.
Layout house_roof(const HouseSize& size);

}  // namespace topple
