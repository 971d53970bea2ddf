// The end of a step: bodies take their new places, and fall asleep, wake or are parked.
#pragma once

#include "engine/collision/ray_query.h"
#include "engine/dynamics/effort.h"
#include "engine/dynamics/integrator.h"
#include "engine/dynamics/untangle.h"
#include "engine/world/stages.h"

namespace topple {

TOPPLE_INLINE bool was_solved(const WorldView& world, int body) { return world.solver.tickets[body].counter >= 0; }

/// Contacts were sought along the path on which the body set out. If a blow has sent it far off that path, it stops
/// short of the first still body that its centre would pass through, and keeps its speed for the next step's contacts.
TOPPLE_INLINE void guard_against_tunnelling(const WorldView& world, int body) {
  const BodyArrays& bodies = world.bodies;
  if (!was_solved(world, body)) return;
  const Vec3 shift = bodies.shifts[body].linear;
  const float size = bodies.properties[body].inner_radius;
  const Vec3 surprise = shift - bodies.start_velocities[body] * world.parameters->dt;
  // The contacts of a body that spins through a large angle no longer say where its surface is.
  const bool whirls = length_squared(bodies.shifts[body].angular) > 1 && bodies.properties[body].lever > 0;
  const bool off_path = length_squared(surprise) > square(size) || whirls;
  // Each triangle leaves some contacts to its neighbours, so a fast body can slip between them even on its path.
  if (!(length_squared(shift) > square(size)) || !(off_path || world.shapes.triangles.size > 0)) return;

  const float distance = length(shift);
  const WorldHit hit = cast_ray(world, bodies.placements[body].position, shift / distance, distance, [&](int other) {
    const Vec3 moved =
        was_solved(world, other) ? bodies.shifts[other].linear : bodies.velocities[other].linear * world.parameters->dt;
    return off_path && other != body && length_squared(moved) < square(size);
  });
  if (hit.body >= 0) bodies.shifts[body].allowed = max(hit.distance - size, 0.0F) / distance;
}

/// A body is quiet while it is slow and not speeding up, which tells one at rest from one that is starting to tip.
TOPPLE_INLINE void track_calm(Activity& activity, float speed, const BodyProperties& properties,
                              const Parameters& parameters) {
  const float gravity = length(parameters.gravity);
  const float slow = 0.002F * sqrt(gravity * properties.inner_radius) + 1e-4F * properties.inner_radius;
  if (parameters.sleep == 0 || !(speed < slow) || speed > 1.25F * activity.quiet_speed + 0.05F * slow) {
    activity.calm = 0;
    activity.quiet_speed = speed;
  } else {
    const float time_to_tip = sqrt(properties.outer_radius * inverse_or_zero(gravity));
    activity.calm = min(activity.calm + parameters.dt / (0.5F + time_to_tip), 1.0F);
  }
}

TOPPLE_INLINE void advance(Placement& at, Position by, Quat rotation, float travel) {
  at.position += by;
  at.rotation = normalise(rotation);
  at.odometer = (at.odometer + travel) * (1 + 0x1p-22F);  // rounded up
}

TOPPLE_INLINE bool is_lost(const Placement& at, const Velocity<float>& velocity, const Parameters& parameters) {
  const Vec3 position = narrow(at.position);
  const float extent =
      length_squared(position) + length_squared(velocity.linear) + length_squared(velocity.angular) + at.rotation.w;
  return !(extent < square(edge_of_world)) || dot(position, parameters.down) > parameters.abyss;
}

TOPPLE_INLINE void stop(Velocity<float>& velocity) {
  velocity.linear = {};
  velocity.angular = {};
}

TOPPLE_INLINE void move_solved_body(const WorldView& world, int body, Activity& activity, Placement& at) {
  const BodyArrays& bodies = world.bodies;
  const Parameters& parameters = *world.parameters;
  const BodyProperties properties = bodies.properties[body];
  const Shift<float> shift = bodies.shifts[body];
  const Quat turn = bodies.turns[body];
  Velocity<float> velocity = bodies.velocities[body];
  velocity.angular = final_angular_velocity(world, body);
  bodies.velocities[body] = velocity;
  const Vec3 move = mul_add(shift.linear, shift.allowed, take_untangling_move(world, body, activity));
  const float distance = length(move);
  const float angle = 2 * length(turn.v);

  Placement next = at;
  advance(next, widen(move), at.rotation * turn, mul_add(angle, properties.lever, distance));
  if (is_lost(next, velocity, parameters)) {
    activity.life = Life::parked;
    stop(bodies.velocities[body]);
    atomic_add(world.status->parked_bodies, 1);
    atomic_raise(world.status->islands_may_split, 1);
    return;
  }
  at = next;
  activity.life = Life::awake;
  // Pushing out of an overlap moves a body without giving it speed, so both are measured.
  const float speed = max(mul_add(length(velocity.angular), properties.outer_radius, length(velocity.linear)),
                          mul_add(angle, properties.outer_radius, distance) / parameters.dt);
  if (world.just_edited()) activity.calm = 0;
  track_calm(activity, speed, properties, parameters);
  adapt_effort(activity, bodies.islands[bodies.parents[body]].needed_effort);
}

TOPPLE_INLINE void move_body(const WorldView& world, int body) {
  const BodyArrays& bodies = world.bodies;
  Activity activity = bodies.activities[body];
  const bool solved = was_solved(world, body);
  if (!solved && activity.life != Life::awake && activity.life != Life::kinematic) return;
  Placement at = bodies.placements[body];
  bodies.previous_placements[body] = at;
  if (solved) {
    move_solved_body(world, body, activity, at);
    bodies.claims[body] = {};
  } else if (activity.life == Life::awake) {
    activity.life = Life::asleep;
    stop(bodies.velocities[body]);
  } else {
    const Velocity<float> velocity = bodies.velocities[body];
    const float dt = world.parameters->dt;
    const float angle = length(velocity.angular) * dt;
    advance(at, widen(velocity.linear) * double{dt}, turn_about(normalise(velocity.angular), angle) * at.rotation,
            mul_add(angle, bodies.properties[body].lever, length(velocity.linear) * dt));
  }
  bodies.placements[body] = at;
  bodies.activities[body] = activity;
}

template <class E>
void move_bodies(E& run, const WorldView& world) {
  run.stage("motion");
  const Count bodies{world.bodies.count()};
  run.for_each("guard against tunnelling", bodies, [=] TOPPLE_HD(int i) { guard_against_tunnelling(world, i); });
  run.for_each("move bodies", bodies, [=] TOPPLE_HD(int i) {
    move_body(world, i);
    if (i >= world.counts().groups) return;  // there are fewer groups than bodies
    Group& group = world.solver.groups[world.solver.group_list[i]];
    group.in_use = 0;
    group.bouncy = 0;
  });
}

template <class E>
void end_step(E& run, const WorldView& world) {
  run.stage("motion");
  run.for_each("end step", {1}, [=] TOPPLE_HD(int) {
    Status& status = *world.status;
    ++status.step;
    status.last_counts = status.counts;
    status.counts = {};
    if (const int ring = world.contacts.unused.size; status.unused_head >= ring) {
      status.unused_head -= ring;
      status.unused_tail -= ring;
    }
  });
}

}  // namespace topple
