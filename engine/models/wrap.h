// Convex hulls with few corners, from any number of points.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "engine/collision/hull.h"

namespace topple::models {

/// The hull of up to `most_corners` of the points, chosen to leave the rest least far outside. None if they are flat.
std::optional<HullPolygons> wrap(std::vector<Vec3> points, std::size_t most_corners);

/// The plane of a face lies this far along its normal.
inline float offset_of(const HullPolygons& hull, std::size_t face) {
  return dot(hull.normals[face], hull.points[hull.faces[face][0]]);
}

}  // namespace topple::models
