// The two bodies of a constraint while it is solved.
#pragma once

#include "engine/world/world_view.h"

namespace topple {

template <class T>
struct SolverBody {
  Velocity<T> velocity;
  Inertia<T> inertia;

  TOPPLE_INLINE void push(Vector3<T> linear, Vector3<T> angular) {
    velocity.linear = mul_add(linear, velocity.inverse_mass, velocity.linear);
    velocity.angular += inertia.inverse * angular;
  }
};

template <class T>
struct BodyPair {
  SolverBody<T> a;
  SolverBody<T> b;
};

TOPPLE_INLINE SolverBody<float> solver_body(const BodyArrays& bodies, int body) {
  return {bodies.velocities[body], bodies.inertias[body]};
}

/// A body that is not dynamic is shared between groups and never written, so its shift comes from its velocity.
template <class T>
TOPPLE_INLINE Shift<T> shift_at(const Velocity<T>& velocity, const Shift<T>& stored, float time) {
  const auto dynamic = velocity.inverse_mass > T(0);
  return {select(dynamic, stored.linear, velocity.linear * T(time)), 1,
          select(dynamic, stored.angular, velocity.angular * T(time))};
}

/// A difference between two velocities or two shifts.
template <class T>
struct Relative {
  Vector3<T> linear;
  Vector3<T> angular;
};

inline constexpr float motion_sum_scale = 4294967296.0F;

TOPPLE_INLINE void add_to_sum(MotionSum& sum, Vec3 linear, Vec3 angular) {
  TOPPLE_UNROLL
  for (int i = 0; i < 6; ++i) {
    const float part = clamp(i < 3 ? linear[i] : angular[i - 3], -1e9F, 1e9F);
    atomic_add(sum.parts[i], static_cast<Word64>(static_cast<long long>(part * motion_sum_scale)));
  }
}

/// Leaves the sum at zero.
TOPPLE_INLINE Relative<float> take_sum(MotionSum& sum) {
  const MotionSum taken = sum;
  sum = {};
  const auto part = [&](int i) {
    return static_cast<float>(static_cast<long long>(taken.parts[i])) / motion_sum_scale;
  };
  return {{part(0), part(1), part(2)}, {part(3), part(4), part(5)}};
}

// Mass splitting (Tonge, Benevolenski and Voroshilov, 2012): each constraint of the overflow colour gets an equal
// share of its bodies, and the shares' velocities are then averaged.

TOPPLE_INLINE SolverBody<float> share_of(const BodyArrays& bodies, int body) {
  SolverBody<float> share = solver_body(bodies, body);
  share.velocity.inverse_mass *= share.inertia.shares;
  share.inertia.inverse = share.inertia.inverse * share.inertia.shares;
  return share;
}

TOPPLE_INLINE void return_share(const BodyArrays& bodies, int body, const SolverBody<float>& share) {
  if (share.velocity.inverse_mass == 0) return;
  const Velocity<float> before = bodies.velocities[body];
  add_to_sum(bodies.sums[body], (share.velocity.linear - before.linear) / share.inertia.shares,
             (share.velocity.angular - before.angular) / share.inertia.shares);
}

TOPPLE_INLINE void merge_shares(const BodyArrays& bodies, int body) {
  if (bodies.overflow_counts[body] == 0) return;
  const Relative<float> change = take_sum(bodies.sums[body]);
  bodies.velocities[body].linear += change.linear;
  bodies.velocities[body].angular += change.angular;
}

}  // namespace topple
