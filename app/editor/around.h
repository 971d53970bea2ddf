#pragma once

#include "engine/math/rotation.h"

namespace topple::app {

/// A unit vector at right angles to the unit vector `axis`, so many turns about it.
inline Vec3 around(Vec3 axis, double turns) { return rotate(turn_about(axis, 2 * pi * turns), perpendicular(axis)); }

}  // namespace topple::app
