#include "engine/models/affine.h"

#include <algorithm>
#include <array>

namespace topple::models {
namespace {

/// Rounds away the noise that a rotation leaves, so that equal objects keep equal shapes however they are turned.
Vec3 tidy(Vec3 column) {
  constexpr float noise = 2e-6F;
  const auto tidy_entry = [size = length(column)](float entry) {
    if (abs(entry) <= noise * size) return 0.0F;
    return abs(entry - 1) <= noise ? 1.0F : entry;
  };
  return {tidy_entry(column.x), tidy_entry(column.y), tidy_entry(column.z)};
}

}  // namespace

Affine operator*(const Affine& a, const Affine& b) {
  const Position moved =
      widen(a.linear.x) * b.origin.x + widen(a.linear.y) * b.origin.y + widen(a.linear.z) * b.origin.z;
  return {product(a.linear, b.linear), a.origin + moved};
}

Quat rotation_of(const Mat3& axes) {
  const auto& [x, y, z] = axes;
  // Each is the quaternion times one of its own components, so the longest loses the least to rounding.
  const std::array<Quat, 4> multiples{{{{y.z - z.y, z.x - x.z, x.y - y.x}, 1 + x.x + y.y + z.z},
                                       {{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x}, y.z - z.y},
                                       {{x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y}, z.x - x.z},
                                       {{x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z}, x.y - y.x}}};
  return normalise(std::ranges::max(multiples, {}, [](Quat q) { return dot(q, q); }));
}

Polar split_rotation(const Mat3& linear) {
  const Vec3 x = normalise(linear.x, {1, 0, 0});
  const Vec3 z = normalise(cross(x, linear.y), perpendicular(x));
  const Mat3 axes{x, cross(z, x), z};
  const Mat3 stretch = product(transpose(axes), linear);
  return {rotation_of(axes), {tidy(stretch.x), tidy(stretch.y), tidy(stretch.z)}};
}

Affine seen_from(Position origin, Quat rotation, const Affine& placed) {
  return Affine{matrix_of(inverse(rotation))} * Affine{placed.linear, placed.origin - origin};
}

}  // namespace topple::models
