// Builds of blocks that stand by their weight alone. Each is centred on the Y axis.
#pragma once

#include "engine/scene/generators/layout.h"

namespace topple {

/// Blocks in a row are this many times their own length apart.
inline constexpr double row_pitch = 1.05;

/// One block deep, in the XY plane, bottom row first.
Layout flat_pyramid(int rows, Vec3 block);

Layout square_pyramid(int levels, Vec3 block);

/// Running bond in the XY plane, with half bricks at the ends of every second row and `gap` between bricks in a row.
Layout wall(int columns, int rows, Vec3 brick, double gap);

/// Each ring lies across the gaps of the one below. `radius` is that of the blocks' centres; their X runs around it.
Layout round_tower(int per_ring, int levels, double radius, Vec3 block);

/// A semicircle of wedges in the XY plane. `span` is the clear width at its feet.
Layout arch(int stones, double span, double thickness, float depth);

}  // namespace topple
