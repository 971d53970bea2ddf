// The transforms of a model's nodes, which may scale, shear and mirror.
#pragma once

#include "engine/math/rotation.h"

namespace topple::models {

inline Mat3 product(const Mat3& a, const Mat3& b) { return {a * b.x, a * b.y, a * b.z}; }
inline float determinant(const Mat3& m) { return dot(m.x, cross(m.y, m.z)); }
inline Mat3 scaling(Vec3 by) { return {{by.x, 0, 0}, {0, by.y, 0}, {0, 0, by.z}}; }
inline Vec3 scale_of(const Mat3& m) { return {length(m.x), length(m.y), length(m.z)}; }

struct Affine {
  Mat3 linear;
  Position origin;
};

Affine operator*(const Affine& a, const Affine& b);

/// `linear` is `rotation` after `stretch`.
struct Polar {
  Quat rotation;
  Mat3 stretch;
};

/// The stretch is exactly the identity where `linear` only turns, to within rounding.
Polar split_rotation(const Mat3& linear);

/// The rotation whose matrix has these columns, which are at right angles, of unit length and right-handed.
Quat rotation_of(const Mat3& axes);

/// `placed` as seen from a frame at `origin` that is turned by `rotation`.
Affine seen_from(Position origin, Quat rotation, const Affine& placed);

}  // namespace topple::models
