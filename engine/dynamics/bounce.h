// Restitution, as instant impacts between two bodies at a time.
//
// Sweeps repeat until nothing more bounces, so an impact runs along a row of balls as it does in Newton's cradle, and
// no impact can add energy. Each body is also moved back by its change of velocity times the time to the impact, which
// puts it where it would be had it bounced at that very moment.
#pragma once

#include "engine/dynamics/contact_solver.h"
#include "engine/dynamics/integrator.h"

namespace topple {

inline constexpr int most_bounce_sweeps = 32;

/// Without the warm start, which is a guess that the solver may yet take back: a bounce off it would make energy.
TOPPLE_INLINE SolverBody<float> coasting_body(const BodyArrays& bodies, int body) {
  SolverBody<float> coasting = solver_body(bodies, body);
  if (coasting.velocity.inverse_mass == 0) return coasting;
  coasting.velocity.linear = bodies.coastings[body].linear;
  coasting.velocity.angular = bodies.coastings[body].angular;
  return coasting;
}

TOPPLE_INLINE void commit_bounce(const BodyArrays& bodies, int body, const Velocity<float>& after, float delay) {
  if (after.inverse_mass == 0) return;
  const Vec3 linear = after.linear - bodies.coastings[body].linear;
  const Vec3 angular = after.angular - bodies.coastings[body].angular;
  bodies.velocities[body].linear += linear;
  bodies.velocities[body].angular += angular;
  Shift<float>& shift = bodies.shifts[body];
  shift.linear -= linear * delay;
  shift.angular -= angular * delay;
  // An impact happens once, so it is kept out of the warm start.
  bodies.coastings[body].linear += linear;
  bodies.coastings[body].angular += angular;
  Quat& turn = bodies.turns[body];
  const Vec3 back = unrotate(bodies.placements[body].rotation * turn, angular * -delay);
  turn = normalise(turn * Quat{half_tangent(back), 1});
}

/// Returns whether the row bounced.
TOPPLE_INLINE bool bounce(const WorldView& world, int index, const Tempo& tempo, float time) {
  const ContactRow<float> row = world.solver.rows.get(At<float>{index});
  if (row.restitution == 0) return false;
  const int a = world.solver.row_a[index];
  const int b = world.solver.row_b[index];
  BodyPair<float> bodies{coasting_body(world.bodies, a), coasting_body(world.bodies, b)};
  const Vec3 speeds = approach(row, relative(row, bodies.a.velocity, bodies.b.velocity));
  const Vec3 moved =
      approach(row, relative(row, shift_at(bodies.a.velocity, world.bodies.shifts[a], time), world.bodies.shifts[b]));

  // A bounce too low to last a few steps would only make resting bodies shiver.
  const float pull = dot(tempo.gravity, row.normal);
  const float slowest = 2 * abs(pull) * world.parameters->dt + 0.02F * row.size;
  float delay = huge;
  TOPPLE_UNROLL
  for (const RowPoint<float>& point : row.points) {
    const float speed = -at_point(point, speeds);
    if (point.mass > 0 && speed > slowest)
      delay = min(delay, max(point.separation + at_point(point, moved), 0.0F) / speed);
  }
  if (delay >= tempo.h) return false;

  // Velocities belong to the middle of the substep; gravity makes the one at the impact differ by this.
  const float lag = bodies.a.velocity.inverse_mass == 0 ? pull * (delay - tempo.h / 2) : 0;
  PerPoint<PointGoal<float>> targets;
  TOPPLE_UNROLL
  for (int i = 0; i < most_points; ++i) {
    const float speed = at_point(row.points[i], speeds);
    const float gap = row.points[i].separation + at_point(row.points[i], moved) + speed * delay;
    const bool hits = speed < 0 && gap < graze_depth * row.size;
    targets[i] = {hits ? mul_add(row.restitution, speed + lag, lag) : left_out, 0};
  }
  RowImpulses<float> impulses;
  solve_points(row, row.points, bodies, targets, 0.0F, impulses.normal);
  if (!(total_of(impulses.normal) > 0)) return false;
  solve_friction(row, bodies, impulses);
  commit_bounce(world.bodies, a, bodies.a.velocity, delay);
  commit_bounce(world.bodies, b, bodies.b.velocity, delay);
  return true;
}

}  // namespace topple
