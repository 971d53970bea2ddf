// Restitution, as instant impacts between two bodies at a time.
//
// Sweeps repeat until nothing more bounces, so an impact runs along a row of balls as it does in Newton's cradle, and
// no impact can add energy. Each body is also moved back by its change of velocity times the time to the impact, which
// puts it where it would be had it bounced at that very moment.
#pragma once

#include "engine/dynamics/effort.h"
#include "engine/dynamics/integrator.h"
#include "engine/math/packs.h"

namespace topple {

inline constexpr int most_bounce_sweeps = 32;

/// A crashing heap would take every sweep in every substep. But past a few over (1 - restitution) bodies, a chain of
/// impacts ends with them moving as one, and the solver can do that. So there a contact takes 2 sweeps at a
/// restitution of 0.1, 9 at 0.5, and all of them from 0.8.
TOPPLE_INLINE bool has_had_its_sweeps(const WorldView& world, int row, float restitution, int sweep) {
  return restitution <= static_cast<float>(sweep - 1) / static_cast<float>(sweep + 7) &&
         world.bodies.islands[world.bodies.parents[world.solver.row_b[row]]].size >= heap_island;
}

/// Without the warm start, which is a guess that the solver may yet take back: a bounce off it would make energy.
template <class T>
TOPPLE_INLINE Velocity<T> coasting_velocity(const BodyArrays& bodies, Span<int> ids, At<T> at) {
  const Velocity<T> whole = gather(bodies.velocities, ids, at);
  const Coasting<T> coasting = gather(bodies.coastings, ids, at);
  const auto dynamic = whole.inverse_mass > T(0);
  return {select(dynamic, coasting.linear, whole.linear), whole.inverse_mass,
          select(dynamic, coasting.angular, whole.angular)};
}

/// When a row's bodies would meet, or those of a pack of rows.
template <class T>
struct Impact {
  Velocity<T> a;
  Velocity<T> b;
  Vector3<T> speeds;
  Vector3<T> moved;
  T pull;         ///< of gravity, along the normal
  T delay{huge};  ///< from the start of the substep

  TOPPLE_INLINE Impact(const WorldView& world, const ContactRow<T>& row, At<T> at, const Tempo& tempo, float time)
      : a(coasting_velocity(world.bodies, world.solver.row_a, at)),
        b(coasting_velocity(world.bodies, world.solver.row_b, at)),
        speeds(approach(row, relative(row, a, b))),
        moved(approach(row, relative(row, shift_at(a, gather(world.bodies.shifts, world.solver.row_a, at), time),
                                     gather(world.bodies.shifts, world.solver.row_b, at)))),
        pull(dot(for_all<T>(tempo.gravity), row.normal)) {
    // A bounce too low to last a few steps would only make resting bodies shiver.
    const T slowest = T(2) * abs(pull) * T(world.parameters->dt) + T(0.02F) * row.size;
    TOPPLE_UNROLL
    for (const RowPoint<T>& point : row.points) {
      const T speed = -at_point(point, speeds);
      const auto closes = point.mass > T(0) && speed > slowest;
      if (!any(closes)) continue;
      delay = select(closes, min(delay, max(point.separation + at_point(point, moved), T(0)) / speed), delay);
    }
  }
};

/// Calls fn(row) for those of a pack's rows that have an impact in this sweep of the substep.
template <class T, class Fn>
TOPPLE_INLINE void for_each_impact(const WorldView& world, At<T> at, const Tempo& tempo, float time, int sweep,
                                   const Fn& fn) {
  const auto& row = world.solver.rows.get(at);
  const auto bouncy = row.restitution > T(0);
  if (!any(bouncy)) return;
  for_each_lane(bouncy && Impact<T>(world, row, at, tempo, time).delay < T(tempo.h), [&](int lane) {
    if (!has_had_its_sweeps(world, at.index + lane, lane_of(row.restitution, lane), sweep)) fn(at.index + lane);
  });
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

/// For a row with an impact. Returns whether it bounced.
TOPPLE_INLINE bool bounce(const WorldView& world, int index, const Tempo& tempo, float time) {
  const ContactRow<float> row = world.solver.rows.get(At<float>{index});
  const Impact<float> impact(world, row, At<float>{index}, tempo, time);
  const int a = world.solver.row_a[index];
  const int b = world.solver.row_b[index];
  BodyPair<float> bodies{{impact.a, world.bodies.inertias[a]}, {impact.b, world.bodies.inertias[b]}};

  // Velocities belong to the middle of the substep; gravity makes the one at the impact differ by this.
  const float lag = bodies.a.velocity.inverse_mass == 0 ? impact.pull * (impact.delay - tempo.h / 2) : 0;
  PerPoint<PointGoal<float>> targets;
  TOPPLE_UNROLL
  for (int i = 0; i < most_points; ++i) {
    const float speed = at_point(row.points[i], impact.speeds);
    const float gap = row.points[i].separation + at_point(row.points[i], impact.moved) + speed * impact.delay;
    const bool hits = speed < 0 && gap < graze_depth * row.size;
    targets[i] = {hits ? mul_add(row.restitution, speed + lag, lag) : left_out, 0};
  }
  RowImpulses<float> impulses;
  solve_points(row, row.points, bodies, targets, 0.0F, impulses.normal);
  if (!(total_of(impulses.normal) > 0)) return false;
  solve_friction(row, bodies, impulses);
  commit_bounce(world.bodies, a, bodies.a.velocity, impact.delay);
  commit_bounce(world.bodies, b, bodies.b.velocity, impact.delay);
  return true;
}

}  // namespace topple
