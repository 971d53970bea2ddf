// The bodies as they are drawn.
#pragma once

#include "engine/simulation.h"
#include "engine/world/world_view.h"

namespace topple {

TOPPLE_INLINE Instance instance_of(const BodyArrays& bodies, int body, float blend) {
  const Placement before = bodies.previous_placements[body];
  const Placement after = bodies.placements[body];
  const Appearance appearance = bodies.appearances[body];
  const float back = 1 - blend;
  const float toward = back * sign(dot(before.rotation, after.rotation));
  const Quat rotation = normalise(Quat{mul_add(before.rotation.v, toward, after.rotation.v * blend),
                                       mul_add(before.rotation.w, toward, after.rotation.w * blend)});
  const Pose pose =
      Pose{narrow(after.position + (before.position - after.position) * double{back}), rotation} * appearance.origin;
  return {pose.position, bodies.activities[body].life == Life::parked ? 0 : appearance.colour, pose.rotation};
}

template <class E>
void write_instances(E& run, const BodyArrays& bodies, Instance* destination, float blend) {
  run.for_each("write instances", {bodies.count() - 1},
               [=] TOPPLE_HD(int i) { destination[i] = instance_of(bodies, i + 1, blend); });
}

}  // namespace topple
