// Chooses the four points that stand for a contact patch.
#pragma once

#include "engine/collision/convex.h"

namespace topple {

/// A candidate point: x and y lie across the normal, and z is the separation.
struct Spot {
  Vec3 place;
  std::uint32_t id = 0;
};

struct Patch {
  int count = 0;
  std::array<Spot, most_points> spots;
};

/// Twice the signed area of a triangle, seen along z.
TOPPLE_INLINE float turn(Vec3 a, Vec3 b, Vec3 c) { return mul_add(b.x - a.x, c.y - a.y, -((b.y - a.y) * (c.x - a.x))); }

/// Appends the candidate that scores most, if any scores above `least_score`, and returns its score or else 0.
/// A later one must win clearly, so that rounding never decides between the equals of a symmetric patch.
template <int Slot, class Each, class Score>
TOPPLE_INLINE float choose_spot(Patch& patch, const Each& each, float least_score, const Score& score_of) {
  float to_beat = least_score;
  each([&](const Spot& spot) {
    const float score = score_of(spot.place);
    if (score <= to_beat) return;
    to_beat = score * 1.013F;
    patch.spots[Slot] = spot;
    patch.count = Slot + 1;
  });
  return patch.count > Slot ? to_beat : 0;
}

/// Keeps the deepest candidate and those that span the most area with it. `each(visit)` visits every candidate, in the
/// same order each time. Candidates closer than `resolution` count as one.
template <class Each>
TOPPLE_INLINE Patch reduce_patch(const Each& each, float resolution) {
  Patch patch;
  float deepest = huge;
  each([&](const Spot& spot) { deepest = min(deepest, spot.place.z); });
  float furthest = -huge;
  each([&](const Spot& spot) {
    // Of those that are as good as deepest, the furthest in a fixed direction: the same one of a level patch each time.
    const float reach = mul_add(spot.place.y, 0.57F, spot.place.x);
    if (spot.place.z > deepest + resolution / 2 || !(reach > furthest)) return;
    furthest = reach + resolution;
    patch.spots[0] = spot;
    patch.count = 1;
  });
  if (patch.count == 0) return patch;

  const Vec3 a = patch.spots[0].place;
  const float span = choose_spot<1>(patch, each, square(resolution),
                                    [&](Vec3 p) { return mul_add(p.x - a.x, p.x - a.x, square(p.y - a.y)); });
  if (patch.count == 1) return patch;

  const Vec3 b = patch.spots[1].place;
  const float least_area = resolution * sqrt(span);
  choose_spot<2>(patch, each, least_area, [&](Vec3 p) { return abs(turn(a, b, p)); });
  if (patch.count == 2) return patch;

  const Vec3 c = patch.spots[2].place;
  const float outward = -sign(turn(a, b, c));
  choose_spot<3>(patch, each, least_area,
                 [&](Vec3 p) { return greatest(Vec3{turn(a, b, p), turn(b, c, p), turn(c, a, p)} * outward); });
  return patch;
}

}  // namespace topple
