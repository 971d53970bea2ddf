// The four points that stand for the rim of a cylinder's cap.
//
// The lowest point of a slightly tilted rim races round it as the cap rocks. A contact that followed it would always be
// a step late, which pumps a leaning disc into rocking for ever. So the points are fixed in the cylinder: the rim is
// cut into quarters, and the one with the lowest point is halved until its ends are as good as lowest.
#pragma once

#include "engine/collision/axes.h"

namespace topple::general {

/// An arc of a unit circle about Y. Angles run from X toward Z.
struct RimArc {
  /// Steps in a whole turn. A point's name is its angle in steps.
  static constexpr int steps = 2048;
  static constexpr float diagonal = 0.70710678F;

  Vec3 from{1, 0, 0};
  Vec3 to{0, 0, 1};
  int start = 0;
  int width = steps / 4;
  /// Whether the far side of the rim is out of reach, so that the other two points can be the arc's neighbours.
  bool is_steep = false;

  /// Its two ends, then one point further on and one further back: the next ones, or three eighths of a turn away.
  [[nodiscard]] TOPPLE_INLINE Vec3 point(int index) const {
    if (index < 2) return select(index == 0, from, to);
    if (is_steep) return mul_add(select(index == 2, to, from), 2 * dot(from, to), -select(index == 2, from, to));
    const Vec3 middle = normalise(from + to);
    return (Vec3{-middle.z, 0, middle.x} * (index == 2 ? 1.0F : -1.0F) - middle) * diagonal;
  }
  [[nodiscard]] TOPPLE_INLINE int name(int index) const {
    const int reach = index < 2 ? width / 2 : (is_steep ? 3 * width / 2 : 3 * steps / 8);
    return (steps + start + width / 2 + (index == 1 || index == 2 ? reach : -reach)) % steps;
  }
};

/// The arc around the rim's furthest point along `direction`, which is no more than `sag` further than its ends.
/// Lengths are in radii.
TOPPLE_INLINE RimArc arc_toward(Vec3 direction, float sag, float margin) {
  const float tilt = length(radial(direction));
  RimArc arc;
  if (tilt * (1 - RimArc::diagonal) <= sag) return arc;
  const int quarter = direction.z >= 0 ? (direction.x >= 0 ? 0 : 1) : (direction.x < 0 ? 2 : 3);
  for (int i = 0; i < quarter; ++i) arc = {arc.to, -arc.from, arc.start + arc.width};
  while (arc.width > 2) {
    const Vec3 middle = normalise(arc.from + arc.to);
    if (tilt * (1 - dot(middle, arc.from)) <= sag) break;
    const int half = arc.width / 2;
    arc = dot(arc.to - arc.from, direction) < 0 ? RimArc{arc.from, middle, arc.start, half}
                                                : RimArc{middle, arc.to, arc.start + half, half};
  }
  arc.is_steep = tilt * (1 + RimArc::diagonal) > margin;
  return arc;
}

}  // namespace topple::general
