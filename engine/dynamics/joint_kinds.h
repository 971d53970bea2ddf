// The axes of each kind of joint.
#pragma once

#include "engine/dynamics/integrator.h"
#include "engine/dynamics/joint_solver.h"

namespace topple {

/// One end of a joint, partway through the step.
struct JointEnd {
  Vec3 shift;  ///< of the body
  Vec3 arm;
  Quat rotation;

  TOPPLE_INLINE JointEnd(const BodyArrays& bodies, int body, const Velocity<float>& velocity, const Pose& frame,
                         float time) {
    const Shift<float> moved = shift_at(velocity, bodies.shifts[body], time);
    const Quat start = bodies.placements[body].rotation;
    const Quat now = velocity.inverse_mass > 0 ? start * bodies.turns[body]
                                               : normalise(Quat{half_tangent(moved.angular), 1}) * start;
    shift = moved.linear;
    arm = rotate(now, frame.position);
    rotation = now * frame.rotation;
  }
};

struct JointGeometry {
  JointEnd a;
  JointEnd b;
  Vec3 gap;  ///< from A's anchor to B's

  /// Acts at B's anchor on both bodies, so that it keeps their angular momentum however far the anchors part.
  [[nodiscard]] TOPPLE_INLINE JointAxis along(Vec3 direction) const {
    return {{direction, cross(a.arm + gap, direction), cross(b.arm, direction)}, dot(gap, direction)};
  }
  [[nodiscard]] TOPPLE_INLINE static JointAxis about(Vec3 direction, float error) {
    return {{{}, direction, direction}, error};
  }
};

TOPPLE_INLINE std::array<JointAxis, 6> framed_axes(const JointGeometry& geometry, const JointSetup& setup,
                                                   JointState& state) {
  const Mat3 frame = matrix_of(geometry.a.rotation);
  const Quat turn = inverse(geometry.a.rotation) * geometry.b.rotation;
  Vec3 angles = turn.v * (2 * sign(turn.w));
  if (setup.type == JointType::hinge) {
    const Vec3 axis = matrix_of(turn).x;
    const float angle = 2 * angle_of(turn.w, turn.v.x);
    state.coordinate = angle + 2 * pi * floorf((state.coordinate - angle) / (2 * pi) + 0.5F);
    angles = {state.coordinate, -axis.z, axis.y};
  }
  const JointAxis slide = geometry.along(frame.x);
  const JointAxis twist = JointGeometry::about(frame.x, angles.x);
  const bool slides = setup.type == JointType::slider;
  std::array<JointAxis, 6> axes{JointGeometry::about(frame.y, angles.y),
                                JointGeometry::about(frame.z, angles.z),
                                geometry.along(frame.y),
                                geometry.along(frame.z),
                                slides ? twist : slide,
                                slides ? slide : twist};
  if (setup.locked) axes[5].error -= setup.rest;
  return axes;
}

/// The grab is a soft ball joint of limited strength. It skips the relax pass, so a body keeps its speed when let go.
TOPPLE_INLINE void solve_grab(JointPass joint, const std::array<JointAxis, 3>& axes) {
  constexpr float frequency = 2 * pi * 4;
  if (joint.pass == Pass::relax) return;
  const Tempo& tempo = joint.tempo;
  joint.softness = make_softness(frequency * tempo.h, 1, tempo.inverse_h);
  solve_axes<3>(joint, axes);
  JointState& state = joint.state;
  const Vec3 force{state.forces[0], state.forces[1], state.forces[2]};
  const Vec3 excess = force * (1 - min(joint.setup.motor_force * inverse_or_zero(length(force)), 1.0F));
  Wrench back;
  TOPPLE_UNROLL
  for (int i = 0; i < 3; ++i) {
    state.forces[i] -= excess[i];
    back = mul_add(axes[i].unit, -excess[i] * tempo.h, back);
  }
  // A held body would otherwise spin for ever about the grabbed point.
  const Vec3 spin = joint.bodies.b.velocity.angular;
  const Symmetric3<float>& inverse = joint.bodies.b.inertia.inverse;
  back.on_b -= spin * (min(4 * tempo.h, 0.5F) * inverse_or_zero(inverse.xx + inverse.yy + inverse.zz) * 3);
  apply(joint.bodies, back);
  state.applied = mul_add(back, 1, state.applied);
  state.strain = 0;
}

TOPPLE_INLINE std::array<JointAxis, 3> ball_axes(const JointGeometry& geometry) {
  return {geometry.along({1, 0, 0}), geometry.along({0, 1, 0}), geometry.along({0, 0, 1})};
}

/// Loads a joint and its bodies, calls solve(joint, geometry), and stores them.
template <class Use, class Solve>
TOPPLE_INLINE void with_joint(const WorldView& world, int index, const Tempo& tempo, Pass pass, float time,
                              const Solve& solve) {
  const BodyArrays& bodies = world.bodies;
  const Link link = world.joints.links[index];
  const JointSetup setup = world.joints.setups[index];
  JointState state = world.joints.states[index];
  Use use(bodies, link.a, link.b, link.colour);
  BodyPair<float> pair = use.take();
  const JointEnd a(bodies, link.a, pair.a.velocity, setup.frame_a, time);
  const JointEnd b(bodies, link.b, pair.b.velocity, setup.frame_b, time);
  const Position apart = bodies.placements[link.b].position - bodies.placements[link.a].position;
  const JointGeometry geometry{a, b, narrow(apart + widen(b.arm) - widen(a.arm)) + (b.shift - a.shift)};
  use.wait_for(pair);
  solve(JointPass{setup, state, pair, tempo, pass, pass == Pass::push ? tempo.joint : Softness<float>{}}, geometry);
  use.give_back(pair);
  world.joints.states[index] = state;
}

/// One copy of this large function serves every pass.
template <class Use>
TOPPLE_OUTLINE void solve_any_joint(const WorldView& world, int index, Tempo tempo, Pass pass, float time) {
  with_joint<Use>(world, index, tempo, pass, time, [&](const JointPass& joint, const JointGeometry& geometry) {
    if (joint.setup.type == JointType::distance) {
      JointAxis axis = geometry.along(normalise(geometry.gap));
      if (joint.setup.locked) axis.error -= joint.setup.rest;
      solve_axes<1>(joint, {axis});
    } else if (index == grab_joint) {
      solve_grab(joint, ball_axes(geometry));
    } else if (joint.setup.type == JointType::ball) {
      solve_axes<3>(joint, ball_axes(geometry));
    } else {
      solve_axes<6>(joint, framed_axes(geometry, joint.setup, joint.state));
    }
  });
}

/// Ball joints come by the thousand, in chains and nets, so they get a copy of their own for each pass.
template <Pass pass, class Use>
TOPPLE_INLINE void solve_joint(const WorldView& world, int index, const Tempo& tempo, float time) {
  if (index == grab_joint || world.joints.setups[index].type != JointType::ball) {
    solve_any_joint<Use>(world, index, tempo, pass, time);
  } else {
    with_joint<Use>(world, index, tempo, pass, time, [](const JointPass& joint, const JointGeometry& geometry) {
      solve_axes<3>(joint, ball_axes(geometry));
    });
  }
}

}  // namespace topple
