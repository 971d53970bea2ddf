// The convex pieces that collide, and the manifold that the narrow phase finds between two of them.
#pragma once

#include <array>
#include <cstdint>

#include "engine/math/rotation.h"

namespace topple {

/// In a pair, the piece whose type comes first here is A.
enum class ConvexType : std::uint8_t { plane, hull, cylinder, box, capsule, sphere };

/// Centred on its own origin. The plane is y = 0, solid below.
struct Convex {
  ConvexType type = ConvexType::box;
  /// Half the size of its bounds: (r, r, r) for a sphere, (r, r + height / 2, r) for a capsule.
  Vec3 half;
  int hull = 0;  ///< an index into the HullTable
};

/// Half the distance between the centres of a capsule's caps; 0 for a sphere.
TOPPLE_INLINE float half_spine(const Convex& round) { return round.half.y - round.half.x; }

inline constexpr int most_points = 4;

struct ManifoldPoint {
  Vec3 position;         ///< on A's surface; B's own point is `separation` further along the normal
  float separation = 0;  ///< negative where they overlap
  std::uint32_t id = 0;  ///< names the features that meet, and stays the same while they do
};

/// In A's frame.
struct Manifold {
  Vec3 normal{0, 1, 0};  ///< from A to B
  /// The gap between the two along `normal`, so never more than their true distance. Valid even with no points.
  float separation = huge;
  int count = 0;
  std::array<ManifoldPoint, most_points> points;
};

/// The least separation of any point; `huge` with none.
TOPPLE_INLINE float deepest_of(const Manifold& manifold) {
  float deepest = huge;
  TOPPLE_UNROLL
  for (int i = 0; i < most_points; ++i) {
    if (i < manifold.count) deepest = min(deepest, manifold.points[i].separation);
  }
  return deepest;
}

/// Ignores a point beyond the margin.
TOPPLE_INLINE void add_point(Manifold& manifold, const ManifoldPoint& point, float margin) {
  if (!(point.separation <= margin) || manifold.count == most_points) return;
  // Constant indices keep the manifold in registers.
  TOPPLE_UNROLL
  for (int slot = 0; slot < most_points; ++slot) {
    if (slot >= manifold.count) manifold.points[slot] = point;
  }
  ++manifold.count;
}

}  // namespace topple
