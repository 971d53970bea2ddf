#pragma once

#include <span>

#include "engine/scene/generators/layout.h"

namespace topple {

/// Thickness, height and width of a toppling domino.
inline constexpr Vec3 toy_domino{0.008F, 0.048F, 0.024F};

/// Upright dominoes, `spacing` apart along the straight pieces between the points. Their X points along the path.
Layout domino_path(std::span<const Position> path, double spacing, Vec3 domino = toy_domino);

/// Makes each of the last `giants` larger than the one before, and stands them straight on from the rest. One toy
/// domino can move almost nothing, but this way it releases a thousand times its own weight. The first keeps its size.
void grow_last(Layout& run, int giants, double spacing);

/// Leans a standing domino forward on its edge, a little past its balance.
void tip_over(LaidPiece& domino);

/// Points of a spiral about Y that starts at (`radius`, 0, 0), gains `growth` in radius each turn, and is `length`
/// long.
std::vector<Position> spiral_path(double radius, double growth, double length);

}  // namespace topple
