// How a body turns, given that the solver works with the inertia that it had when the step began.
//
// Contacts keep their arms for the whole step too. So for a body that has only contacts, the solver's angular velocity
// is left alone and stands for a momentum: that velocity times the starting inertia. The body turns as that momentum
// makes it, and gets its true velocity back at the end. Joints follow the turning body, and need the true velocity in
// every substep.
#pragma once

#include "engine/math/rotation.h"

namespace topple {

/// The vector part, over w, of the quaternion that turns by `angle`: the tangent of the half angle, to third order.
TOPPLE_INLINE Vec3 half_tangent(Vec3 angle) { return angle * mul_add(length_squared(angle), 1.0F / 24, 0.5F); }

TOPPLE_INLINE Vec3 momentum_of(Vec3 spin, Vec3 inverse_inertia) {
  return {spin.x / inverse_inertia.x, spin.y / inverse_inertia.y, spin.z / inverse_inertia.z};
}

struct Precession {
  Vec3 half_tangent;
  Vec3 spin;
};

/// One substep of Euler's equations in the body's axes, by the implicit midpoint rule. The body turns by exactly the
/// rotation that its angular momentum turns back by, so the momentum is kept however few the iterations.
TOPPLE_INLINE Precession precess(Vec3 spin, Vec3 inverse_inertia, float h) {
  const Vec3 momentum = momentum_of(spin, inverse_inertia);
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

/// Takes away what energy a spin has above the solver's own reckoning of it. A rod that has turned since the step began
/// would otherwise get part of a blow about its length, where it weighs next to nothing.
TOPPLE_INLINE Vec3 limit_energy(Vec3 spin, Vec3 solver_spin, Vec3 inverse_inertia) {
  const Vec3 energies = spin * momentum_of(spin, inverse_inertia);
  const float total = dot(energies, splat(1));
  const float allowed = 1.001F * dot(solver_spin, momentum_of(solver_spin, inverse_inertia));
  if (!(total > allowed)) return spin;
  const float lightest = greatest(inverse_inertia);
  const Vec3 axis = unit_axis(inverse_inertia.x == lightest ? 0 : (inverse_inertia.y == lightest ? 1 : 2));
  const float others = dot(energies, splat(1) - axis);
  if (others >= allowed) return spin * sqrt(allowed / total);
  return spin * (splat(1) - axis * (1 - sqrt((allowed - others) / dot(energies, axis))));
}

/// The spin in the turned body's axes that has the momentum of `solver_spin`, which is in its starting axes.
TOPPLE_INLINE Vec3 true_spin(Vec3 solver_spin, Quat turn, Vec3 inverse_inertia) {
  return limit_energy(unrotate(turn, momentum_of(solver_spin, inverse_inertia)) * inverse_inertia, solver_spin,
                      inverse_inertia);
}

/// Whether a turn has changed the inertia so much that precession would feed the solver's error back to it.
/// A top's spin about its own axis changes nothing.
TOPPLE_INLINE bool is_inertia_stale(Quat turn, Vec3 inverse_inertia) {
  const Mat3 axes = matrix_of(turn);
  const auto differs = [&](int i, int j) {
    const float mixing = square(axes[i][j]) + square(axes[j][i]);
    return mixing * square(inverse_inertia[i] - inverse_inertia[j]) > 0.25F * inverse_inertia[i] * inverse_inertia[j];
  };
  return differs(0, 1) || differs(0, 2) || differs(1, 2);
}

}  // namespace topple
