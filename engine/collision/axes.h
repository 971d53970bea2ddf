// Small helpers for shapes that are laid out along their own axes.
#pragma once

#include "engine/math/rotation.h"

namespace topple {

TOPPLE_INLINE int next_axis(int axis) { return axis == 2 ? 0 : axis + 1; }
TOPPLE_INLINE int previous_axis(int axis) { return axis == 0 ? 2 : axis - 1; }

/// Ties go to the first.
TOPPLE_INLINE int greatest_axis(Vec3 a) { return a.x >= a.y && a.x >= a.z ? 0 : (a.y >= a.z ? 1 : 2); }

/// The axis nearest to a direction. The weights move the ties away from 45 degrees, where scenes like to put things.
TOPPLE_INLINE int nearest_axis(Vec3 direction) { return greatest_axis(abs(direction) * Vec3{1, 1.013F, 0.987F}); }

TOPPLE_INLINE Vec3 signs(Vec3 a) { return {sign(a.x), sign(a.y), sign(a.z)}; }
TOPPLE_INLINE Vec3 nearest_in_box(Vec3 point, Vec3 half) { return min(max(point, -half), half); }
TOPPLE_INLINE Vec3 transpose_times(const Mat3& m, Vec3 a) { return {dot(m.x, a), dot(m.y, a), dot(m.z, a)}; }

/// The same vector with its components cycled so that `axis` comes last, and the way back.
TOPPLE_INLINE Vec3 axis_last(Vec3 a, int axis) { return {a[next_axis(axis)], a[previous_axis(axis)], a[axis]}; }
TOPPLE_INLINE Vec3 axis_restored(Vec3 a, int axis) {
  return select(axis == 0, Vec3{a.z, a.x, a.y}, select(axis == 1, Vec3{a.y, a.z, a.x}, a));
}

/// The part of a vector at right angles to Y, or to a unit vector.
TOPPLE_INLINE Vec3 radial(Vec3 a) { return {a.x, 0, a.z}; }
TOPPLE_INLINE Vec3 across(Vec3 a, Vec3 unit) { return mul_add(unit, -dot(a, unit), a); }

/// Twice a triangle's area, along its normal. Leaving out the longest edge keeps a needle's normal accurate.
TOPPLE_INLINE Vec3 area_vector(Vec3 a, Vec3 b, Vec3 c) {
  const Vec3 ab = b - a;
  const Vec3 bc = c - b;
  const Vec3 ca = a - c;
  const int longest = greatest_axis({length_squared(ab), length_squared(bc), length_squared(ca)});
  return cross(select(longest == 0, bc, select(longest == 1, ca, ab)),
               select(longest == 0, ca, select(longest == 1, ab, bc)));
}

/// Where a rotation takes Y.
TOPPLE_INLINE Vec3 spine_of(Quat rotation) { return matrix_of(rotation).y; }

}  // namespace topple
