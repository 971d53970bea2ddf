// Moves single bodies through a substep.
#pragma once

#include "engine/dynamics/tempo.h"

namespace topple {

TOPPLE_INLINE void begin_body_step(const WorldView& world, int body) {
  const BodyArrays& bodies = world.bodies;
  const Velocity<float> velocity = bodies.velocities[body];
  const BodyProperties properties = bodies.properties[body];
  bodies.inertias[body] = {rotate_diagonal(bodies.placements[body].rotation, properties.inverse_inertia),
                           static_cast<float>(bodies.overflow_counts[body])};
  bodies.shifts[body] = {};
  bodies.coastings[body] = {velocity.linear, properties.linear_damping, velocity.angular, properties.angular_damping};
  bodies.turns[body] = {};
  bodies.start_velocities[body] = velocity.linear;
}

/// Adds gravity, and warm-starts the body by repeating all that its constraints did to it in the last substep.
/// That change is the sum of their impulses, so no constraint need be read.
TOPPLE_INLINE void integrate_velocity(const WorldView& world, int body, const Tempo& tempo) {
  Velocity<float> velocity = world.bodies.velocities[body];
  Coasting coasting = world.bodies.coastings[body];
  const Vec3 pushed = velocity.linear - coasting.linear;
  const Vec3 twisted = velocity.angular - coasting.angular;
  coasting.linear = mul_add(tempo.gravity, tempo.h, velocity.linear) / mul_add(coasting.linear_damping, tempo.h, 1);
  coasting.angular = velocity.angular / mul_add(coasting.angular_damping, tempo.h, 1);
  velocity.linear = coasting.linear + pushed;
  velocity.angular = coasting.angular + twisted;
  world.bodies.velocities[body] = velocity;
  world.bodies.coastings[body] = coasting;
}

/// The vector part, over w, of the quaternion that turns by `angle`: the tangent of the half angle, to third order.
TOPPLE_INLINE Vec3 half_tangent(Vec3 angle) { return angle * mul_add(length_squared(angle), 1.0F / 24, 0.5F); }

struct Precession {
  Vec3 half_tangent;
  Vec3 spin;
};

/// One substep of Euler's equations in the body's axes, by the implicit midpoint rule. The body turns by exactly the
/// rotation that its angular momentum turns back by, so the momentum is kept however few the iterations.
TOPPLE_INLINE Precession precess(Vec3 spin, Vec3 inverse_inertia, float h) {
  const Vec3 momentum = {spin.x / inverse_inertia.x, spin.y / inverse_inertia.y, spin.z / inverse_inertia.z};
  constexpr int most_iterations = 10;
  Vec3 middle = momentum;
  Vec3 turn = half_tangent(spin * h);
  for (int i = 0; i < most_iterations && length_squared(turn) < 0.5F; ++i) {  // beyond that the iteration diverges
    middle = momentum - cross(turn, middle);
    const Vec3 last = turn;
    turn = half_tangent(middle * inverse_inertia * h);
    if (length_squared(turn - last) < 1e-12F * length_squared(turn) + 1e-24F) break;
  }
  middle = mul_add(turn, dot(turn, momentum), momentum - cross(turn, momentum)) / (1 + length_squared(turn));
  return {turn, mul_add(middle - momentum, 2, momentum) * inverse_inertia};
}

TOPPLE_INLINE void integrate_position(const WorldView& world, int body, const Tempo& tempo) {
  const BodyArrays& bodies = world.bodies;
  Velocity<float> velocity = bodies.velocities[body];
  Shift<float> shift = bodies.shifts[body];
  const Quat turn = bodies.turns[body];
  const Quat start = bodies.placements[body].rotation;
  const Vec3 inverse_inertia = bodies.properties[body].inverse_inertia;

  shift.linear = mul_add(velocity.linear, tempo.h, shift.linear);
  shift.angular = mul_add(velocity.angular, tempo.h, shift.angular);
  bodies.shifts[body] = shift;

  const Vec3 spin = unrotate(start * turn, velocity.angular);
  if (least(inverse_inertia) == greatest(inverse_inertia)) {
    bodies.turns[body] = normalise(turn * Quat{half_tangent(spin * tempo.h), 1});
  } else {
    const Precession next = precess(spin, inverse_inertia, tempo.h);
    const Quat step = normalise(Quat{next.half_tangent, 1});
    // Only the change goes back to world axes, so that rounding does not wear a steady spin down.
    const Vec3 change = rotate(start * turn, rotate(step, next.spin) - spin);
    bodies.turns[body] = normalise(turn * step);
    bodies.coastings[body].angular += change;
    velocity.angular += change;
    bodies.velocities[body] = velocity;
  }
}

}  // namespace topple
