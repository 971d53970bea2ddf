// Quaternions, rotation matrices and poses.
#pragma once

#include "engine/math/trigonometry.h"
#include "engine/math/vector.h"

namespace topple {

/// Laid out as [x, y, z, w].
struct Quat {
  Vec3 v;
  float w = 1;

  bool operator==(const Quat&) const = default;
};

TOPPLE_INLINE Quat operator*(Quat a, Quat b) {
  return {mul_add(b.v, a.w, mul_add(a.v, b.w, cross(a.v, b.v))), mul_add(a.w, b.w, -dot(a.v, b.v))};
}
TOPPLE_INLINE Quat inverse(Quat q) { return {-q.v, q.w}; }
TOPPLE_INLINE float dot(Quat a, Quat b) { return mul_add(a.w, b.w, dot(a.v, b.v)); }

TOPPLE_INLINE Quat normalise(Quat q) {
  const float scale = 1 / sqrt(dot(q, q));
  return {q.v * scale, q.w * scale};
}

TOPPLE_INLINE Vec3 rotate(Quat q, Vec3 a) { return mul_add(cross(q.v, mul_add(a, q.w, cross(q.v, a))), 2, a); }
TOPPLE_INLINE Vec3 unrotate(Quat q, Vec3 a) { return rotate(inverse(q), a); }

TOPPLE_INLINE Quat turn_about(Vec3 unit, double radians) {
  const SinCos half = sin_cos(radians / 2);
  return {unit * static_cast<float>(half.sin), static_cast<float>(half.cos)};
}

/// The columns are the images of the axes.
struct Mat3 {
  Vec3 x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1};

  TOPPLE_INLINE Vec3 operator[](int column) const { return select(column == 0, x, select(column == 1, y, z)); }
};

TOPPLE_INLINE Vec3 operator*(const Mat3& m, Vec3 a) { return mul_add(m.z, a.z, mul_add(m.y, a.y, m.x * a.x)); }
TOPPLE_INLINE Mat3 abs(const Mat3& m) { return {abs(m.x), abs(m.y), abs(m.z)}; }
TOPPLE_INLINE Mat3 transpose(const Mat3& m) {
  return {{m.x.x, m.y.x, m.z.x}, {m.x.y, m.y.y, m.z.y}, {m.x.z, m.y.z, m.z.z}};
}

TOPPLE_INLINE Mat3 matrix_of(Quat q) {
  const Vec3 twice = q.v + q.v;
  const Vec3 squares = twice * q.v;
  const Vec3 turns = twice * q.w;
  const float xy = twice.x * q.v.y;
  const float xz = twice.x * q.v.z;
  const float yz = twice.y * q.v.z;
  return {{1 - (squares.y + squares.z), xy + turns.z, xz - turns.y},
          {xy - turns.z, 1 - (squares.x + squares.z), yz + turns.x},
          {xz + turns.y, yz - turns.x, 1 - (squares.x + squares.y)}};
}

/// One frame seen from another.
struct Pose {
  Vec3 position;
  Quat rotation;

  bool operator==(const Pose&) const = default;
};

TOPPLE_INLINE Vec3 operator*(const Pose& pose, Vec3 point) { return rotate(pose.rotation, point) + pose.position; }
TOPPLE_INLINE Pose operator*(const Pose& a, const Pose& b) { return {a * b.position, a.rotation * b.rotation}; }
TOPPLE_INLINE Pose inverse(const Pose& pose) {
  return {-unrotate(pose.rotation, pose.position), inverse(pose.rotation)};
}

}  // namespace topple
