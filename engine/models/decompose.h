// Turns a triangle mesh into a shape that can move.
#pragma once

#include <cstddef>

#include "engine/scene/scene.h"

namespace topple::models {

inline constexpr std::size_t most_pieces = 64;

/// A box or a hull around the points. Flat ones gain a little thickness. Throws InputError if they lie on one line.
Shape convex_shape(const std::vector<Vec3>& points);

/// Covers a welded mesh with up to `most_pieces` hulls, so that its hollows stay open. A mesh that is closed, or nearly
/// so, is filled; an open one becomes a thin wall. A convex mesh or a cloud gives `convex_shape`.
Shape decompose(const MeshShape& mesh);

}  // namespace topple::models
