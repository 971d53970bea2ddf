#include "app/editor/sketch.h"
#include "app/editor/around.h"

namespace topple::app {

void Sketch::add_ring(Vec3 middle, Vec3 axis, float radius) {
  constexpr double sides = 48;
  const auto corner = [&](int i) { return middle + around(normalise(axis), i / sides) * radius; };
  for (int i = 0; i < sides; ++i) lines.push_back({corner(i), corner(i + 1)});
}

void Sketch::add_ball(Vec3 middle, float radius) {
  for (int axis = 0; axis < 3; ++axis) add_ring(middle, unit_axis(axis), radius);
}

void Sketch::add_box(const Pose& pose, Vec3 size) {
  const auto corner = [&](int bits) {
    const auto side = [&](int axis) { return (bits >> axis & 1) != 0 ? 0.5F : -0.5F; };
    return pose * (size * Vec3{side(0), side(1), side(2)});
  };
  for (int bits = 0; bits < 8; ++bits) {
    for (const int bit : {1, 2, 4}) {
      if ((bits & bit) == 0) lines.push_back({corner(bits), corner(bits | bit)});
    }
  }
}

void Sketch::add_cylinder(Vec3 middle, Vec3 along, float radius) {
  const Vec3 base = middle - along * 0.5F;
  for (const Vec3 end : {base, base + along}) add_ring(end, along, radius);
  for (int side = 0; side < 4; ++side) {
    const Vec3 foot = base + around(normalise(along), side / 4.0) * radius;
    lines.push_back({foot, foot + along});
  }
}

Aabb Sketch::bounds() const {
  Aabb box{anchor, anchor};
  for (const auto& [from, to] : lines) box = merge(merge(box, from), to);
  return box;
}

}  // namespace topple::app
