// Solves all the axes of a joint at once, by an LDL^T factorisation of their mass matrix. The coordinate with the
// limits, motor and spring is the last axis: there the factors give its speed and mass with all other axes held.
#pragma once

#include "engine/dynamics/body_pair.h"
#include "engine/dynamics/tempo.h"

namespace topple {

/// One direction in which a joint acts.
struct JointAxis {
  Wrench unit;  ///< of a unit impulse
  float error = 0;

  [[nodiscard]] TOPPLE_INLINE bool turns() const { return unit.linear == Vec3{}; }
};

TOPPLE_INLINE Wrench mul_add(const Wrench& a, float s, const Wrench& b) {
  return {mul_add(a.linear, s, b.linear), mul_add(a.on_a, s, b.on_a), mul_add(a.on_b, s, b.on_b)};
}

TOPPLE_INLINE float dot(const Wrench& a, const Wrench& b) {
  return dot(a.linear, b.linear) + dot(a.on_a, b.on_a) + dot(a.on_b, b.on_b);
}

TOPPLE_INLINE void apply(BodyPair<float>& bodies, const Wrench& impulse) {
  bodies.a.push(-impulse.linear, -impulse.on_a);
  bodies.b.push(impulse.linear, impulse.on_b);
}

/// What one pass over one joint works with.
struct JointPass {
  const JointSetup& setup;
  JointState& state;
  BodyPair<float>& bodies;
  const Tempo& tempo;
  Pass pass;
  Softness<float> softness;
};

/// The change of impulse along the coordinate, which is at `position` and would move at `speed`.
TOPPLE_INLINE float drive_coordinate(const JointPass& joint, float position, float speed, float inverse_mass) {
  const JointSetup& setup = joint.setup;
  JointState& state = joint.state;
  const float h = joint.tempo.h;
  const float mass = inverse_or_zero(inverse_mass);
  float total = 0;
  const auto change_to = [&](float& force, float impulse) {
    const float change = impulse - force * h;
    force = impulse * joint.tempo.inverse_h;
    speed += change * inverse_mass;
    total += change;
  };

  if (joint.pass == Pass::push) {
    // A spring that the substeps resolve is explicit, and keeps its energy. A stiffer one turns implicit, to stay
    // stable.
    const float implicit = clamp(setup.stiffness * h * h * inverse_mass - 0.25F, 0.0F, 1.0F);
    const float drag = h * (setup.damping + implicit * h * setup.stiffness);
    const float free_speed = speed - state.spring_force * h * inverse_mass;
    change_to(state.spring_force,
              -(h * setup.stiffness * (position - setup.rest) + drag * free_speed) / (1 + drag * inverse_mass));
  }
  const float most = setup.motor_force * h;
  change_to(state.motor_force, clamp(state.motor_force * h - mass * (speed - setup.motor_speed), -most, most));

  const float next = mul_add(speed, h, position);
  const float side = next - setup.low < setup.high - next ? 1.0F : -1.0F;
  const float gap = min(side > 0 ? position - setup.low : setup.high - position, 1e9F);
  const Softness<float> soft = gap > 0 ? Softness<float>{joint.tempo.inverse_h, 0} : joint.softness;
  const float held = side * state.limit_force * h;
  change_to(state.limit_force,
            side * max((held - mass * mul_add(soft.bias_rate, gap, side * speed)) / (1 + soft.give), 0.0F));
  return total;
}

template <int n>
using AxisMatrix = std::array<std::array<float, n>, n>;

/// The lower half of the speeds that unit impulses cause.
template <int n>
TOPPLE_INLINE AxisMatrix<n> response_of(const std::array<JointAxis, n>& axes, const BodyPair<float>& bodies) {
  AxisMatrix<n> matrix{};
  TOPPLE_UNROLL
  for (int i = 0; i < n; ++i) {
    const Wrench& unit = axes[i].unit;
    const Wrench response{unit.linear * (bodies.a.velocity.inverse_mass + bodies.b.velocity.inverse_mass),
                          bodies.a.inertia.inverse * unit.on_a, bodies.b.inertia.inverse * unit.on_b};
    TOPPLE_UNROLL
    for (int j = 0; j <= i; ++j) matrix[i][j] = dot(response, axes[j].unit);
  }
  return matrix;
}

/// Leaves D on the diagonal and L below it, and solves L y = speeds in place.
template <int n>
TOPPLE_INLINE void factorise(AxisMatrix<n>& matrix, std::array<float, n>& speeds) {
  std::array<float, n> floors;
  TOPPLE_UNROLL
  for (int i = 0; i < n; ++i) floors[i] = 1e-6F * matrix[i][i];  // what rounding leaves of a pivot is noise
  TOPPLE_UNROLL
  for (int k = 0; k < n; ++k) {
    matrix[k][k] = max(matrix[k][k], floors[k]);
    const float inverse = inverse_or_zero(matrix[k][k]);
    TOPPLE_UNROLL
    for (int i = n - 1; i > k; --i) {
      const float factor = matrix[i][k] * inverse;
      TOPPLE_UNROLL
      for (int j = k + 1; j <= i; ++j) matrix[i][j] = mul_add(-factor, matrix[j][k], matrix[i][j]);
      speeds[i] = mul_add(-factor, speeds[k], speeds[i]);
      matrix[i][k] = factor;
    }
  }
}

/// Adds to the joint's forces what its axes need now, and returns that as an impulse.
template <int n>
TOPPLE_INLINE Wrench correct_axes(const JointPass& joint, const std::array<JointAxis, n>& axes) {
  JointState& state = joint.state;
  const BodyPair<float>& bodies = joint.bodies;
  const Softness<float>& soft = joint.softness;
  const float scale = 1 / (1 + soft.give);
  const bool locked = n == 3 || joint.setup.locked;  // a ball joint has no coordinate
  AxisMatrix<n> matrix = response_of<n>(axes, bodies);
  const Wrench motion{bodies.b.velocity.linear - bodies.a.velocity.linear, -bodies.a.velocity.angular,
                      bodies.b.velocity.angular};

  std::array<float, n> speeds;
  const float inverse_size = 1 / joint.setup.size;
  state.strain = 0;
  TOPPLE_UNROLL
  for (int i = 0; i < n; ++i) {
    speeds[i] = dot(axes[i].unit, motion);
    if (i == n - 1 && !locked) break;
    float held = 0;
    TOPPLE_UNROLL
    for (int j = 0; j < n; ++j) held = mul_add(matrix[max(i, j)][min(i, j)], state.forces[j], held);
    state.strain = max(state.strain, axes[i].turns() ? abs(held) : abs(held) * inverse_size);
    speeds[i] =
        mul_add(soft.give * joint.tempo.h, held, mul_add(soft.bias_rate, axes[i].error - state.reliefs[i], speeds[i])) *
        scale;
  }
  factorise<n>(matrix, speeds);

  std::array<float, n> changes;
  Wrench impulse;
  TOPPLE_UNROLL
  for (int i = n - 1; i >= 0; --i) {
    if (i == n - 1 && !locked) {
      changes[i] = drive_coordinate(joint, axes[i].error, speeds[i], matrix[i][i]);
      state.forces[i] = state.limit_force + state.motor_force + state.spring_force;
      const float held = abs(state.limit_force) * matrix[i][i];
      state.strain = max(state.strain, axes[i].turns() ? held : held * inverse_size);
    } else {
      changes[i] = -speeds[i] * inverse_or_zero(matrix[i][i]);
      TOPPLE_UNROLL
      for (int j = i + 1; j < n; ++j) changes[i] = mul_add(-matrix[j][i], changes[j], changes[i]);
      state.forces[i] = mul_add(changes[i], joint.tempo.inverse_h, state.forces[i]);
    }
    impulse = mul_add(axes[i].unit, changes[i], impulse);
  }
  return impulse;
}

template <int n>
TOPPLE_INLINE void solve_axes(const JointPass& joint, const std::array<JointAxis, n>& axes) {
  JointState& state = joint.state;
  if (joint.pass != Pass::relax) {
    // The bodies have warm-started with the impulse as it was applied, but the axes have turned since.
    Wrench wanted;
    TOPPLE_UNROLL
    for (int i = 0; i < n; ++i) wanted = mul_add(axes[i].unit, state.forces[i] * joint.tempo.h, wanted);
    apply(joint.bodies, joint.pass == Pass::warm_start ? wanted : mul_add(state.applied, -1, wanted));
    state.applied = wanted;
  }
  if (joint.pass == Pass::warm_start) {
    TOPPLE_UNROLL
    for (int i = 0; i < n; ++i) {
      const float relief = next_relief(state.reliefs[i], axes[i].error, state.substep_rate, joint.tempo);
      state.reliefs[i] = abs(relief) > 1e-12F ? relief : 0;
    }
    state.substep_rate = joint.tempo.inverse_h;
    return;
  }
  if (state.broken != 0) return;
  const Wrench impulse = correct_axes<n>(joint, axes);
  apply(joint.bodies, impulse);
  state.applied = mul_add(impulse, 1, state.applied);
  if (joint.pass != Pass::relax) return;

  float force = 0;
  float torque = 0;
  TOPPLE_UNROLL
  for (int i = 0; i < n; ++i) (axes[i].turns() ? torque : force) += square(state.forces[i]);
  if (sqrt(force) > joint.setup.break_force || sqrt(torque) > joint.setup.break_torque) {
    state.broken = 1;
    state.forces = {};
  }
}

}  // namespace topple
