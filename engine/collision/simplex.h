// The simplex of the Gilbert-Johnson-Keerthi distance search.
#pragma once

#include <array>

#include "engine/collision/axes.h"

namespace topple::general {

/// A point of B less a point of A.
struct Difference {
  Vec3 offset;
  Vec3 on_a;
};

/// Up to four differences, cut back after each addition to those that hold the point nearest to the origin.
class Simplex {
 public:
  TOPPLE_INLINE explicit Simplex(const Difference& first) : corners_{first}, nearest_(first) {}

  TOPPLE_INLINE int count() const { return count_; }
  TOPPLE_INLINE Vec3 corner(int index) const { return corners_[index].offset; }
  TOPPLE_INLINE const Difference& nearest() const { return nearest_; }
  TOPPLE_INLINE bool encloses_origin() const { return count_ == 4; }

  /// False, with nothing changed, if that comes no nearer.
  TOPPLE_INLINE bool add(const Difference& newest) {
    const Simplex old = *this;
    if (old.count_ == 1) try_edge(newest, old.corners_[0]);
    if (old.count_ == 2) try_triangle(newest, old.corners_[0], old.corners_[1]);
    if (old.count_ == 3) try_tetrahedron(newest, old);
    return length_squared(nearest_.offset) < length_squared(old.nearest_.offset);
  }

 private:
  TOPPLE_INLINE void keep_if_nearer(const Difference& point, int count, const Difference& a, const Difference& b,
                                    const Difference& c) {
    if (!(length_squared(point.offset) < length_squared(nearest_.offset))) return;
    corners_ = {a, b, c};
    nearest_ = point;
    count_ = count;
  }

  TOPPLE_INLINE void try_edge(const Difference& a, const Difference& b) {
    const Vec3 edge = b.offset - a.offset;
    const float inverse = inverse_or_zero(length_squared(edge));
    const float along = -dot(a.offset, edge) * inverse;
    if (along >= 1) return;
    if (along <= 0) {
      keep_if_nearer(a, 1, a, a, a);
      return;
    }
    // A second projection removes the rounding that a long edge leaves along itself.
    const Vec3 rough = mul_add(edge, along, a.offset);
    keep_if_nearer({mul_add(edge, -dot(rough, edge) * inverse, rough), mul_add(b.on_a - a.on_a, along, a.on_a)}, 2, a,
                   b, b);
  }

  TOPPLE_OUTLINE void try_triangle(const Difference& a, const Difference& b, const Difference& c) {
    const Vec3 ab = b.offset - a.offset;
    const Vec3 ac = c.offset - a.offset;
    const Vec3 area = area_vector(a.offset, b.offset, c.offset);
    const float inverse = inverse_or_zero(length_squared(area));
    const float of_b = dot(cross(ac, a.offset), area) * inverse;
    const float of_c = dot(cross(a.offset, ab), area) * inverse;
    if (of_b > 0 && of_c > 0 && of_b + of_c < 1) {
      const Vec3 on_a = mul_add(b.on_a - a.on_a, of_b, mul_add(c.on_a - a.on_a, of_c, a.on_a));
      keep_if_nearer({area * (dot(a.offset, area) * inverse), on_a}, 3, a, b, c);
      return;
    }
    try_edge(a, b);
    try_edge(a, c);
  }

  TOPPLE_INLINE void try_tetrahedron(const Difference& a, const Simplex& base) {
    bool inside = true;
    for (int i = 0; i < 3; ++i) {
      const Difference& b = base.corners_[i];
      const Difference& c = base.corners_[next_axis(i)];
      const Vec3 area = area_vector(a.offset, b.offset, c.offset);
      const float inward = dot(area, base.corner(previous_axis(i)) - a.offset);
      if (inward != 0 && sign(inward) * dot(area, a.offset) < 0) continue;
      inside = false;
      try_triangle(a, b, c);
    }
    if (!inside) return;
    corners_[3] = a;
    count_ = 4;
    nearest_.offset = {};
  }

  std::array<Difference, 4> corners_;
  Difference nearest_;
  int count_ = 1;
};

}  // namespace topple::general
