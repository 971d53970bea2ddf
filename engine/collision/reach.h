// How far a piece can get in one step. The broad and narrow phases must agree on it.
#pragma once

#include "engine/collision/queries.h"
#include "engine/world/world_view.h"

namespace topple {

/// The furthest that a body which starts from rest goes in a step, and the same again for one that stops dead.
TOPPLE_INLINE float fall_in_step(const Parameters& parameters) {
  return length(parameters.gravity) * square(parameters.dt);
}

/// How far a turn of `turn` radians can bring a point that is `lever` from the axis.
TOPPLE_INLINE float swing(float turn, float lever) { return min(turn, 2.0F) * lever; }

/// A moving body may be stopped in mid-step, so its neighbours look this much further than their relative speed says.
TOPPLE_INLINE float braking_margin(float travel, float size) { return 0.25F * min(travel, size); }

struct Reach {
  Aabb box;  ///< all that the piece can touch in this step
  float distance = 0;
};

TOPPLE_INLINE Reach reach_of(const WorldView& world, const Collider& collider, bool moving) {
  const Placement at = world.bodies.placements[collider.body];
  const Vec3 middle = narrow(at.position) + rotate(at.rotation, collider.pose.position);
  const Aabb tight = shift(bounds_of(collider.convex, at.rotation * collider.pose.rotation), middle);
  const float rounding = 4e-7F * greatest(abs(middle));
  if (!moving) return {inflate(tight, rounding), 0};

  const Parameters& parameters = *world.parameters;
  const Velocity<float> velocity = world.bodies.velocities[collider.body];
  const Vec3 travel = velocity.linear * parameters.dt;
  const float distance = length(travel);
  const float margin = resting_margin * collider.inner_radius + fall_in_step(parameters) +
                       braking_margin(distance, collider.inner_radius) +
                       swing(length(velocity.angular) * parameters.dt, world.bodies.properties[collider.body].lever);
  return {inflate(merge(tight, shift(tight, travel)), margin + rounding), distance + margin};
}

TOPPLE_INLINE bool is_moving(const WorldView& world, int body, Life life) {
  if (life != Life::kinematic) return life == Life::awake;
  const Velocity<float> velocity = world.bodies.velocities[body];
  return velocity.linear != Vec3{} || velocity.angular != Vec3{};
}

}  // namespace topple
