// Moves single bodies through a substep.
#pragma once

#include "engine/dynamics/spin.h"
#include "engine/dynamics/tempo.h"

namespace topple {

TOPPLE_INLINE void begin_body_step(const WorldView& world, int body) {
  const BodyArrays& bodies = world.bodies;
  const Velocity<float> velocity = bodies.velocities[body];
  const BodyProperties properties = bodies.properties[body];
  bodies.inertias[body] = {rotate_diagonal(bodies.placements[body].rotation, properties.inverse_inertia),
                           static_cast<float>(bodies.overflow_counts[body]), velocity.inverse_mass};
  bodies.shifts[body] = {};
  bodies.coastings[body] = {velocity.linear, properties.linear_damping, velocity.angular, properties.angular_damping};
  bodies.turns[body] = {};
  bodies.start_velocities[body] = velocity.linear;
}

/// Adds gravity, and warm-starts the body by repeating all that its constraints did to it in the last substep.
/// That change is the sum of their impulses, so no constraint need be read.
TOPPLE_INLINE void integrate_velocity(const WorldView& world, int body, const Tempo& tempo) {
  Velocity<float> velocity = world.bodies.velocities[body];
  Coasting<float> coasting = world.bodies.coastings[body];
  const Vec3 pushed = velocity.linear - coasting.linear;
  const Vec3 twisted = velocity.angular - coasting.angular;
  coasting.linear = mul_add(tempo.gravity, tempo.h, velocity.linear) / mul_add(coasting.linear_damping, tempo.h, 1);
  coasting.angular = velocity.angular / mul_add(coasting.angular_damping, tempo.h, 1);
  if (world.bodies.pushed) {
    const Push push = world.bodies.pushes[body];
    coasting.linear = mul_add(push.linear, tempo.h, coasting.linear);
    coasting.angular = mul_add(push.angular, tempo.h, coasting.angular);
  }
  velocity.linear = coasting.linear + pushed;
  velocity.angular = coasting.angular + twisted;
  world.bodies.velocities[body] = velocity;
  world.bodies.coastings[body] = coasting;
}

TOPPLE_INLINE bool is_isotropic(Vec3 inverse_inertia) { return least(inverse_inertia) == greatest(inverse_inertia); }

TOPPLE_INLINE void integrate_position(const WorldView& world, int body, const Tempo& tempo) {
  const BodyArrays& bodies = world.bodies;
  const Velocity<float> velocity = bodies.velocities[body];
  Shift<float> shift = bodies.shifts[body];
  const Quat turn = bodies.turns[body];
  const Quat start = bodies.placements[body].rotation;
  const Vec3 inverse_inertia = bodies.properties[body].inverse_inertia;
  const bool jointed = world.joints.count_on(body) > 0;

  shift.linear = mul_add(velocity.linear, tempo.h, shift.linear);
  shift.angular = mul_add(velocity.angular, tempo.h, shift.angular);
  bodies.shifts[body] = shift;

  const Vec3 solver_spin = unrotate(start, velocity.angular);
  const Vec3 spin = jointed || is_isotropic(inverse_inertia) ? unrotate(turn, solver_spin)
                                                             : true_spin(solver_spin, turn, inverse_inertia);
  const bool precesses = !is_isotropic(inverse_inertia) && !(jointed && is_inertia_stale(turn, inverse_inertia));
  const Precession next =
      precesses ? precess(spin, inverse_inertia, tempo.h) : Precession{half_tangent(spin * tempo.h), spin};
  const Quat step = normalise(Quat{next.half_tangent, 1});
  bodies.turns[body] = normalise(turn * step);
  if (jointed && precesses) {
    // Only the change goes back to world axes, so that rounding does not wear a steady spin down.
    const Vec3 change = rotate(start * turn, rotate(step, next.spin) - spin);
    bodies.coastings[body].angular += change;
    bodies.velocities[body].angular = velocity.angular + change;
  }
}

/// The body's true angular velocity once the step's substeps are done.
TOPPLE_INLINE Vec3 final_angular_velocity(const WorldView& world, int body) {
  const BodyArrays& bodies = world.bodies;
  const Vec3 angular = bodies.velocities[body].angular;
  const Vec3 inverse_inertia = bodies.properties[body].inverse_inertia;
  const Quat turn = bodies.turns[body];
  const bool jointed = world.joints.count_on(body) > 0;
  if (is_isotropic(inverse_inertia) || (jointed && !is_inertia_stale(turn, inverse_inertia))) return angular;
  const Quat start = bodies.placements[body].rotation;
  const Vec3 solver_spin = unrotate(start, angular);
  const Vec3 spin = jointed ? limit_energy(unrotate(turn, solver_spin), solver_spin, inverse_inertia)
                            : true_spin(solver_spin, turn, inverse_inertia);
  return angular + rotate(start, rotate(turn, spin) - solver_spin);
}

}  // namespace topple
