// Where a surface lies inside its hull, and the cut that best opens that up.
#pragma once

#include <span>
#include <vector>

#include "engine/collision/hull.h"
#include "engine/models/facets.h"

namespace topple::models {

/// A patch of surface with air between it and the hull.
struct Hollow {
  Vec3 point;
  Vec3 outward;
  float volume = 0;  ///< of the air: the patch's area times its distance from the hull
};

/// Samples the surface, and returns the patches that are more than `depth` from the hull along their normals. With
/// `two_sided`, there is air behind the facets too.
std::vector<Hollow> find_hollows(std::span<const Facet> facets, const HullPolygons& hull, float depth, bool two_sided);

/// `bounds` are the hull's, and there is at least one hollow.
Cut choose_cut(std::span<const Hollow> hollows, const Aabb& bounds, bool two_sided);

}  // namespace topple::models
