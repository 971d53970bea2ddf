// Vectors over a float or a pack of CPU lanes, with every rounding spelled out.
#pragma once

#include <type_traits>

#include "engine/math/scalar.h"

namespace topple {

template <class T>
struct Vector3 {
  T x{}, y{}, z{};

  /// Selects instead of addressing, so that a vector indexed at run time stays in registers.
  TOPPLE_INLINE T operator[](int axis) const { return axis == 0 ? x : (axis == 1 ? y : z); }
  bool operator==(const Vector3&) const = default;

  friend TOPPLE_INLINE Vector3 operator+(Vector3 a, Vector3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend TOPPLE_INLINE Vector3 operator-(Vector3 a, Vector3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend TOPPLE_INLINE Vector3 operator*(Vector3 a, Vector3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
  friend TOPPLE_INLINE Vector3 operator-(Vector3 a) { return {-a.x, -a.y, -a.z}; }
  friend TOPPLE_INLINE Vector3 operator*(Vector3 a, T s) { return {a.x * s, a.y * s, a.z * s}; }
  friend TOPPLE_INLINE Vector3 operator*(T s, Vector3 a) { return a * s; }
  friend TOPPLE_INLINE Vector3 operator/(Vector3 a, T s) { return a * (T(1) / s); }
  TOPPLE_INLINE Vector3& operator+=(Vector3 b) { return *this = *this + b; }
  TOPPLE_INLINE Vector3& operator-=(Vector3 b) { return *this = *this - b; }
};

using Vec3 = Vector3<float>;
/// A place in the world. Doubles keep a toy plank exact at kilometres from the origin.
using Position = Vector3<double>;

TOPPLE_INLINE Vec3 narrow(Position p) {
  return {static_cast<float>(p.x), static_cast<float>(p.y), static_cast<float>(p.z)};
}
TOPPLE_INLINE Position widen(Vec3 v) { return {v.x, v.y, v.z}; }

TOPPLE_INLINE Vec3 splat(float s) { return {s, s, s}; }
TOPPLE_INLINE Vec3 unit_axis(int axis) { return {axis == 0 ? 1.0F : 0, axis == 1 ? 1.0F : 0, axis == 2 ? 1.0F : 0}; }

/// a * s + b
template <class T>
TOPPLE_INLINE Vector3<T> mul_add(Vector3<T> a, std::type_identity_t<T> s, Vector3<T> b) {
  return {mul_add(a.x, s, b.x), mul_add(a.y, s, b.y), mul_add(a.z, s, b.z)};
}

template <class T>
TOPPLE_INLINE T dot(Vector3<T> a, Vector3<T> b) {
  return mul_add(a.z, b.z, mul_add(a.y, b.y, a.x * b.x));
}

template <class T>
TOPPLE_INLINE Vector3<T> cross(Vector3<T> a, Vector3<T> b) {
  return {mul_add(a.y, b.z, -(a.z * b.y)), mul_add(a.z, b.x, -(a.x * b.z)), mul_add(a.x, b.y, -(a.y * b.x))};
}

template <class T>
TOPPLE_INLINE T length_squared(Vector3<T> a) {
  return dot(a, a);
}

template <class T>
TOPPLE_INLINE T length(Vector3<T> a) {
  return sqrt(dot(a, a));
}

template <class Mask, class T>
TOPPLE_INLINE Vector3<T> select(Mask condition, Vector3<T> yes, Vector3<T> no) {
  return {select(condition, yes.x, no.x), select(condition, yes.y, no.y), select(condition, yes.z, no.z)};
}

/// The unit vector along `a`, or `fallback` where `a` is too short to have a direction.
TOPPLE_INLINE Vec3 normalise(Vec3 a, Vec3 fallback = {0, 1, 0}) {
  const float squared = length_squared(a);
  return squared > 1e-30F ? a / sqrt(squared) : fallback;
}

/// A unit vector at right angles to the unit vector `n` (Duff et al., 2017).
template <class T>
TOPPLE_INLINE Vector3<T> perpendicular(Vector3<T> n) {
  const T side = sign(n.z);
  const T scaled = -n.x / (side + n.z);
  return {mul_add(side * n.x, scaled, T(1)), side * n.y * scaled, -side * n.x};
}

TOPPLE_INLINE Vec3 min(Vec3 a, Vec3 b) { return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)}; }
TOPPLE_INLINE Vec3 max(Vec3 a, Vec3 b) { return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)}; }
TOPPLE_INLINE Vec3 abs(Vec3 a) { return {abs(a.x), abs(a.y), abs(a.z)}; }
TOPPLE_INLINE float least(Vec3 a) { return min(a.x, min(a.y, a.z)); }
TOPPLE_INLINE float greatest(Vec3 a) { return max(a.x, max(a.y, a.z)); }
TOPPLE_INLINE bool is_finite(Vec3 a) { return is_finite(a.x) && is_finite(a.y) && is_finite(a.z); }

}  // namespace topple
