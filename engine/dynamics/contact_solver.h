// Solves one contact row, or a pack of them. No branch depends on a single lane.
#pragma once

#include "engine/dynamics/body_pair.h"
#include "engine/dynamics/tempo.h"

namespace topple {

/// Overlapping bodies part no faster than this many times their size per second.
inline constexpr float parting_rate = 6;
/// The tilt, in radians, up to which a parabola stands in for a corner's arc.
inline constexpr float most_rocking = 0.6F;
/// In sizes per second.
inline constexpr float brisk_sliding = 0.5F;
inline constexpr int most_point_sweeps = 8;
/// A point with this bias takes no impulse.
inline constexpr float left_out = 1e15F;

/// The velocity or the shift of B relative to A, at the contact's centre.
template <class T, class Motion>
TOPPLE_INLINE Relative<T> relative(const ContactRow<T>& row, const Motion& a, const Motion& b) {
  return {(b.linear - a.linear) + (cross(b.angular, row.arm_b) - cross(a.angular, row.arm_a)), b.angular - a.angular};
}

template <class T>
TOPPLE_INLINE Vector3<T> bitangent(const ContactRow<T>& row) {
  return cross(row.normal, row.tangent);
}

/// (along the normal, tilt u, tilt v)
template <class T>
TOPPLE_INLINE Vector3<T> approach(const ContactRow<T>& row, const Relative<T>& motion) {
  return {dot(motion.linear, row.normal), dot(motion.angular, row.tangent), dot(motion.angular, bitangent(row))};
}

template <class T>
TOPPLE_INLINE T at_point(const RowPoint<T>& point, Vector3<T> approach) {
  return mul_add(point.lever_v, approach.z, mul_add(point.lever_u, approach.y, approach.x));
}

/// The change of the approach for a unit impulse at the point.
template <class T>
TOPPLE_INLINE Vector3<T> response_at(const Symmetric3<T>& m, const RowPoint<T>& point) {
  return {at_point(point, {m.xx, m.xy, m.xz}), at_point(point, {m.xy, m.yy, m.yz}),
          at_point(point, {m.xz, m.yz, m.zz})};
}

/// An impulse on B at the contact's centre, and its opposite on A.
template <class T>
TOPPLE_INLINE void apply(const ContactRow<T>& row, BodyPair<T>& bodies, Vector3<T> linear, Vector3<T> angular) {
  bodies.a.push(-linear, -(cross(row.arm_a, linear) + angular));
  bodies.b.push(linear, cross(row.arm_b, linear) + angular);
}

template <class T>
TOPPLE_INLINE Vector3<T> in_plane(const ContactRow<T>& row, T u, T v) {
  return mul_add(bitangent(row), v, row.tangent * u);
}

/// The (push, torque u, torque v) of impulses at the points.
template <class T>
TOPPLE_INLINE Vector3<T> resultant(const PerPoint<RowPoint<T>>& points, const PerPoint<T>& impulses) {
  Vector3<T> total;
  TOPPLE_UNROLL
  for (int i = 0; i < most_points; ++i) {
    total = {total.x + impulses[i], mul_add(points[i].lever_u, impulses[i], total.y),
             mul_add(points[i].lever_v, impulses[i], total.z)};
  }
  return total;
}

template <class T>
TOPPLE_INLINE void apply_normal(const ContactRow<T>& row, BodyPair<T>& bodies, Vector3<T> push) {
  apply(row, bodies, row.normal * push.x, in_plane(row, push.y, push.z));
}

template <class T>
TOPPLE_INLINE void apply_friction(const ContactRow<T>& row, BodyPair<T>& bodies, const RowImpulses<T>& impulses) {
  apply(row, bodies, in_plane(row, impulses.slide_u, impulses.slide_v),
        mul_add(row.normal, impulses.twist, in_plane(row, impulses.roll_u, impulses.roll_v)));
}

template <class T>
TOPPLE_INLINE T total_of(const PerPoint<T>& values) {
  return (values[0] + values[1]) + (values[2] + values[3]);
}

template <class T>
TOPPLE_INLINE T total_mass(const ContactRow<T>& row) {
  return total_of<T>({row.points[0].mass, row.points[1].mass, row.points[2].mass, row.points[3].mass});
}

/// What a point asks for: speed + bias + compliance * impulse >= 0.
template <class T>
struct PointGoal {
  T bias;
  T compliance;
};

/// Solves the points together, by projected steepest descent. Taking them in turn would tilt an evenly loaded face
/// toward the last one. It takes one sweep at rest, and several in a hard landing: until none changes a point's speed
/// by more than `tolerance`.
template <class T>
TOPPLE_INLINE void solve_points(const ContactRow<T>& row, const PerPoint<RowPoint<T>>& points, BodyPair<T>& bodies,
                                const PerPoint<PointGoal<T>>& goals, T tolerance, PerPoint<T>& impulses,
                                Vector3<T> pushed = {}) {
  Vector3<T> speeds = approach(row, relative(row, bodies.a.velocity, bodies.b.velocity)) + row.response * pushed;
  auto unsettled = T(1) > T(0);
  for (int sweep = 0; sweep < most_point_sweeps && any(unsettled); ++sweep) {
    PerPoint<T> changes;
    T gain = 0;
    T curvature = 0;
    TOPPLE_UNROLL
    for (int i = 0; i < most_points; ++i) {
      const T surplus = at_point(points[i], speeds) + mul_add(goals[i].compliance, impulses[i], goals[i].bias);
      changes[i] = max(-surplus * row.points[i].mass, -impulses[i]);
      gain = mul_add(-surplus, changes[i], gain);
      curvature = mul_add(goals[i].compliance * changes[i], changes[i], curvature);
    }
    const Vector3<T> push = resultant(points, changes);
    const Vector3<T> response = row.response * push;
    const T stride = select(unsettled, min(gain * inverse_or_zero(curvature + dot(push, response)), T(1)), T(0));
    T excess = 0;
    TOPPLE_UNROLL
    for (int i = 0; i < most_points; ++i) {
      impulses[i] = mul_add(changes[i], stride, impulses[i]);
      excess = max(excess, mul_add(-tolerance, row.points[i].mass, abs(changes[i])));
    }
    speeds = mul_add(response, stride, speeds);
    pushed = mul_add(push, stride, pushed);
    unsettled = unsettled && excess > T(0) && row.points[1].mass > T(0);  // a lone point is exact at once
  }
  apply_normal(row, bodies, pushed);
}

/// Scales (u, v) back into a circle.
template <class T>
TOPPLE_INLINE void limit_to_circle(T& u, T& v, T radius) {
  const T squared = mul_add(u, u, v * v);
  const auto outside = squared > radius * radius;
  if (!any(outside)) return;
  const T scale = select(outside, radius / sqrt(squared), T(1));
  u = u * scale;
  v = v * scale;
}

/// Coulomb friction against sliding, at the centre. A contact that slides slower than `least_speed` is left as it is.
template <class T>
TOPPLE_INLINE void solve_sliding(const ContactRow<T>& row, BodyPair<T>& bodies, RowImpulses<T>& impulses,
                                 T least_speed) {
  const Relative<T> motion = relative(row, bodies.a.velocity, bodies.b.velocity);
  const T speed_u = dot(motion.linear, row.tangent);
  const T speed_v = dot(motion.linear, bitangent(row));
  const auto acts = mul_add(speed_u, speed_u, speed_v * speed_v) > least_speed * abs(least_speed);
  if (!any(acts)) return;
  T u = impulses.slide_u - mul_add(row.slide_uu, speed_u, row.slide_uv * speed_v);
  T v = impulses.slide_v - mul_add(row.slide_uv, speed_u, row.slide_vv * speed_v);
  const T most = row.friction * total_of(impulses.normal);
  if (const auto slips = mul_add(u, u, v * v) > most * most; any(slips)) {
    // Off centre, the impulse that would stop a contact does not point against its slip, as friction must. So a
    // slipping one takes the same mass in every direction: the harmonic mean.
    const T mass =
        T(2) * mul_add(row.slide_uu, row.slide_vv, -(row.slide_uv * row.slide_uv)) / (row.slide_uu + row.slide_vv);
    T slip_u = mul_add(-mass, speed_u, impulses.slide_u);
    T slip_v = mul_add(-mass, speed_v, impulses.slide_v);
    limit_to_circle(slip_u, slip_v, most);
    u = select(slips, slip_u, u);
    v = select(slips, slip_v, v);
  }
  BodyPair<T> after = bodies;
  apply(row, after, in_plane(row, u - impulses.slide_u, v - impulses.slide_v), {});
  const auto take = [&](Velocity<T>& velocity, const Velocity<T>& from) {
    velocity.linear = select(acts, from.linear, velocity.linear);
    velocity.angular = select(acts, from.angular, velocity.angular);
  };
  take(bodies.a.velocity, after.a.velocity);
  take(bodies.b.velocity, after.b.velocity);
  impulses.slide_u = select(acts, u, impulses.slide_u);
  impulses.slide_v = select(acts, v, impulses.slide_v);
}

/// Against sliding, twisting and rolling.
template <class T>
TOPPLE_INLINE void solve_friction(const ContactRow<T>& row, BodyPair<T>& bodies, RowImpulses<T>& impulses) {
  solve_sliding(row, bodies, impulses, T(-1));
  const T load = total_of(impulses.normal);
  const RowImpulses<T> old = impulses;
  const Vector3<T> spin = bodies.b.velocity.angular - bodies.a.velocity.angular;
  const T most_twist = row.twist_lever * load;
  impulses.twist = clamp(mul_add(-row.twist_mass, dot(spin, row.normal), old.twist), -most_twist, most_twist);
  impulses.roll_u = mul_add(-row.roll_mass, dot(spin, row.tangent), old.roll_u);
  impulses.roll_v = mul_add(-row.roll_mass, dot(spin, bitangent(row)), old.roll_v);
  limit_to_circle(impulses.roll_u, impulses.roll_v, row.roll_lever * load);
  const Vector3<T> torque = mul_add(row.normal, impulses.twist - old.twist,
                                    in_plane(row, impulses.roll_u - old.roll_u, impulses.roll_v - old.roll_v));
  bodies.a.velocity.angular -= bodies.a.inertia.inverse * torque;
  bodies.b.velocity.angular += bodies.b.inertia.inverse * torque;
}

/// How a point yields in the push pass. While it is open, it may close in this substep.
template <class T>
TOPPLE_INLINE PointGoal<T> push_goal(const ContactRow<T>& row, const RowPoint<T>& point, T gap, T impulse,
                                     const Softness<T>& softness, float inverse_h) {
  const T compliance = softness.give * at_point(point, response_at(row.response, point));
  // Beyond what it takes to bear its load, a deep point is pushed out at a limited speed.
  const T most = mul_add(row.size, T(parting_rate), compliance * impulse);
  const auto open = gap > T(0);
  return {select(open, gap * inverse_h, max(softness.bias_rate * gap, -most)), select(open, T(0), compliance)};
}

/// Corners move on arcs. On straight lines, those ahead of a rolling body would strike early and brake it.
/// Adds the arc's rise to the approach `moved`, and returns how far the turn has carried the points, as levers.
template <class T>
TOPPLE_INLINE std::array<T, 2> rock(const ContactRow<T>& row, T twist, Vector3<T>& moved) {
  const Vector3<T> arm = select(row.rocking_radius < T(0), -row.arm_a, row.arm_b);
  const T height = abs(row.rocking_radius);
  const T out_u = dot(arm, row.tangent);
  const T out_v = dot(arm, bitangent(row));
  const T most = (height + abs(out_u) + abs(out_v)) * most_rocking;
  // For a tip on the axis of the turn, as a top's is, the two terms cancel.
  const T u = clamp(mul_add(height, moved.y, twist * out_u), -most, most);
  const T v = clamp(mul_add(height, moved.z, twist * out_v), -most, most);
  const auto limited = [](T tilt) { return clamp(tilt, T(-most_rocking), T(most_rocking)); };
  moved.x = mul_add(mul_add(u, limited(moved.y), v * limited(moved.z)), T(0.5F), moved.x);
  return {u, v};
}

/// `shift` is how the bodies have moved since the step began. All that needs no velocity comes before `wait()`.
template <Pass pass, class T, class Wait>
TOPPLE_INLINE void solve_contact(const ContactRow<T>& row, BodyPair<T>& bodies, const Relative<T>& shift,
                                 const Tempo& tempo, RowImpulses<T>& impulses, const Wait& wait) {
  if constexpr (pass == Pass::warm_start) {
    wait();
    apply_normal(row, bodies, resultant(row.points, impulses.normal));
    apply_friction(row, bodies, impulses);
  } else {
    const auto dynamic = bodies.a.velocity.inverse_mass > T(0);
    const auto pick = [&](float usual, float fixed) { return select(dynamic, T(usual), T(fixed)); };
    const Softness<T> softness{pick(tempo.contact.bias_rate, tempo.static_contact.bias_rate) * row.firmness,
                               pick(tempo.contact.give, tempo.static_contact.give)};
    Vector3<T> moved = approach(row, shift);
    const auto [rocked_u, rocked_v] = rock(row, dot(shift.angular, row.normal), moved);
    const T load = total_of(impulses.normal);
    const Vector3<T> shifted_load{0, load * (rocked_u - impulses.rocked_u), load * (rocked_v - impulses.rocked_v)};
    impulses.rocked_u = rocked_u;
    impulses.rocked_v = rocked_v;

    PerPoint<RowPoint<T>> points = row.points;
    PerPoint<PointGoal<T>> goals;
    TOPPLE_UNROLL
    for (int i = 0; i < most_points; ++i) {
      const T gap = row.points[i].separation + at_point(row.points[i], moved);
      points[i].lever_u = points[i].lever_u + rocked_u;
      points[i].lever_v = points[i].lever_v + rocked_v;
      if constexpr (pass == Pass::push) {
        goals[i] = push_goal(row, row.points[i], gap, impulses.normal[i], softness, tempo.inverse_h);
      } else {
        // A point that bears nothing yet, and is open or bouncy, is left for the next substep.
        const auto waits = max(gap, row.restitution) > T(0) && impulses.normal[i] < T(1e-37F);
        goals[i] = {select(waits, T(left_out), max(gap, T(0)) * tempo.inverse_h), 0};
      }
    }
    wait();
    solve_points(row, points, bodies, goals, row.size * (0.001F * tempo.inverse_h), impulses.normal, shifted_load);
    if constexpr (pass == Pass::relax) {
      solve_friction(row, bodies, impulses);
    } else {
      // A crash must not slip through the push, but friction that fights the push in a standing pile makes it shiver.
      solve_sliding(row, bodies, impulses, row.size * brisk_sliding);
    }
  }
}

}  // namespace topple
