// A surface as loose triangles, which planes can cut.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/math/bounds.h"
#include "engine/scene/scene.h"

namespace topple::models {

struct Facet {
  std::array<Vec3, 3> corners;
  Vec3 normal;  ///< of the whole triangle that it was cut from
};

float area_of(const Facet& facet);

/// Without the triangles that have no area.
std::vector<Facet> facets_of(const MeshShape& mesh, bool inside_out);

/// A plane at right angles to an axis.
struct Cut {
  int axis = 0;
  float at = 0;
  /// Facets in the plane join the low side (0) or the high side (1); by default, the side that is behind them.
  std::optional<int> side_of_plane;
};

/// The low side and the high side. Points within `tolerance` of the plane count as in it.
std::array<std::vector<Facet>, 2> split(std::span<const Facet> facets, const Cut& cut, float tolerance);

/// Tells inside from outside, in spite of shells that overlap.
class Interior {
 public:
  explicit Interior(std::vector<Facet> facets);

  /// Whether the surface surrounds the point along all six directions of the axes.
  [[nodiscard]] bool holds(Vec3 point) const;

 private:
  std::vector<Facet> facets_;
  std::vector<Aabb> run_bounds_;  ///< of runs of facets, which are mostly neighbours in a file
};

}  // namespace topple::models
