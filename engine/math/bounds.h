// Axis-aligned boxes and rays.
#pragma once

#include "engine/math/vector.h"

namespace topple {

/// Empty by default: it overlaps nothing, and merging with it changes nothing.
struct Aabb {
  Vec3 low{huge, huge, huge};
  Vec3 high{-huge, -huge, -huge};
};

TOPPLE_INLINE bool is_empty(const Aabb& box) { return box.low.x > box.high.x; }
TOPPLE_INLINE Vec3 centre(const Aabb& box) { return mul_add(box.low, 0.5F, box.high * 0.5F); }
TOPPLE_INLINE Aabb merge(const Aabb& a, const Aabb& b) { return {min(a.low, b.low), max(a.high, b.high)}; }
TOPPLE_INLINE Aabb merge(const Aabb& a, Vec3 point) { return {min(a.low, point), max(a.high, point)}; }
TOPPLE_INLINE Aabb shift(const Aabb& box, Vec3 by) { return {box.low + by, box.high + by}; }
TOPPLE_INLINE Aabb inflate(const Aabb& box, float by) { return {box.low - splat(by), box.high + splat(by)}; }

TOPPLE_INLINE bool overlaps(const Aabb& a, const Aabb& b) { return greatest(max(a.low - b.high, b.low - a.high)) <= 0; }

TOPPLE_INLINE bool contains(const Aabb& outer, const Aabb& inner) {
  return greatest(max(outer.low - inner.low, inner.high - outer.high)) <= 0;
}

struct Ray {
  Vec3 origin;
  Vec3 direction{0, -1, 0};  ///< of unit length
};

}  // namespace topple
