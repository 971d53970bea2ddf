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

TOPPLE_INLINE BodyPair<float> whole_pair(const BodyArrays& bodies, int a, int b) {
  return {solver_body(bodies, a), solver_body(bodies, b)};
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

// Mass splitting (Tonge, Benevolenski and Voroshilov, 2012): each constraint of the overflow colour gets a share of
// its bodies, and the shares' velocities are then averaged.

/// A constraint claims as much of a body as is at its other end, so that a tray of marbles stays firm on its table.
TOPPLE_INLINE int claim_on(float inverse_mass, float other_inverse_mass) {
  constexpr float whole = 256;
  return static_cast<int>(other_inverse_mass > inverse_mass ? whole * inverse_mass / other_inverse_mass : whole) + 1;
}

TOPPLE_INLINE BodyPair<float> split_pair(const BodyArrays& bodies, int a, int b) {
  const BodyPair<float> whole = whole_pair(bodies, a, b);
  const auto share = [](SolverBody<float> body, const SolverBody<float>& other) {
    body.inertia.shares /= static_cast<float>(claim_on(body.velocity.inverse_mass, other.velocity.inverse_mass));
    body.velocity.inverse_mass *= body.inertia.shares;
    body.inertia.inverse = body.inertia.inverse * body.inertia.shares;
    return body;
  };
  return {share(whole.a, whole.b), share(whole.b, whole.a)};
}

TOPPLE_INLINE BodyPair<float> take_pair(const BodyArrays& bodies, const Link& link, bool split) {
  return split ? split_pair(bodies, link.a, link.b) : whole_pair(bodies, link.a, link.b);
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

// A constraint takes its bodies, waits for their velocities, and gives them back. The third way to do so is in relay.h.

/// For a team that syncs after each colour, so that a constraint has its bodies to itself.
class SoleUse {
 public:
  TOPPLE_INLINE SoleUse(const BodyArrays& bodies, int a, int b, int /*colour*/) : bodies_(bodies), a_(a), b_(b) {}

  [[nodiscard]] TOPPLE_INLINE BodyPair<float> take() const { return whole_pair(bodies_, a_, b_); }
  TOPPLE_INLINE static void wait_for(BodyPair<float>& /*pair*/) {}

  TOPPLE_INLINE void give_back(const BodyPair<float>& pair) const {
    if (pair.a.velocity.inverse_mass > 0) bodies_.velocities[a_] = pair.a.velocity;
    if (pair.b.velocity.inverse_mass > 0) bodies_.velocities[b_] = pair.b.velocity;
  }

 private:
  const BodyArrays& bodies_;
  int a_;
  int b_;
};

/// For the overflow colour.
class SharedUse {
 public:
  TOPPLE_INLINE SharedUse(const BodyArrays& bodies, int a, int b, int /*colour*/) : bodies_(bodies), a_(a), b_(b) {}

  [[nodiscard]] TOPPLE_INLINE BodyPair<float> take() const { return split_pair(bodies_, a_, b_); }
  TOPPLE_INLINE static void wait_for(BodyPair<float>& /*pair*/) {}

  TOPPLE_INLINE void give_back(const BodyPair<float>& pair) const {
    return_share(bodies_, a_, pair.a);
    return_share(bodies_, b_, pair.b);
  }

 private:
  const BodyArrays& bodies_;
  int a_;
  int b_;
};

}  // namespace topple
