#pragma once

#include "engine/math/rotation.h"

namespace topple {

/// A symmetric 3 x 3 matrix.
template <class T>
struct Symmetric3 {
  T xx{}, xy{}, xz{}, yy{}, yz{}, zz{};

  friend TOPPLE_INLINE Vector3<T> operator*(const Symmetric3& m, Vector3<T> a) {
    return {dot({m.xx, m.xy, m.xz}, a), dot({m.xy, m.yy, m.yz}, a), dot({m.xz, m.yz, m.zz}, a)};
  }
  friend TOPPLE_INLINE Symmetric3 operator*(const Symmetric3& m, T s) {
    return {m.xx * s, m.xy * s, m.xz * s, m.yy * s, m.yz * s, m.zz * s};
  }
};

/// The matrix whose eigenvalues are `diagonal`, along the axes that `rotation` turns to.
TOPPLE_INLINE Symmetric3<float> rotate_diagonal(Quat rotation, Vec3 diagonal) {
  const Mat3 rows = transpose(matrix_of(rotation));
  const Vec3 x = rows.x * diagonal;
  const Vec3 y = rows.y * diagonal;
  return {dot(x, rows.x), dot(x, rows.y), dot(x, rows.z),
          dot(y, rows.y), dot(y, rows.z), dot(rows.z * diagonal, rows.z)};
}

}  // namespace topple
