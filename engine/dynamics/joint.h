// What the kernels keep for each joint. B is the scene's `a`, so that the coordinate is B's relative to A.
#pragma once

#include <array>

#include "engine/math/rotation.h"
#include "engine/scene/scene.h"

namespace topple {

/// Joint 0 is the mouse's grab. The scene's joints follow it.
inline constexpr int grab_joint = 0;

struct alignas(16) JointSetup {
  JointType type = JointType::ball;
  bool locked = true;  ///< whether the last axis is held rigidly, or is a coordinate with limits, motor and spring
  Pose frame_a;        ///< in each body's frame, with x along the joint's axis
  Pose frame_b;
  float low = -huge;
  float high = huge;
  float motor_speed = 0;
  float motor_force = 0;
  float stiffness = 0;
  float damping = 0;
  float rest = 0;  ///< also a rod's length
  float break_force = huge;
  float break_torque = huge;
  float size = 0;  ///< the outer radius of the smaller dynamic body
  Vec3 unused;
};

/// An impulse or a force on both bodies. A gets the opposite of `linear` and `on_a`.
struct Wrench {
  Vec3 linear;
  Vec3 on_a;
  Vec3 on_b;
};

struct alignas(16) JointState {
  std::array<float, 6> forces{};   ///< along each axis; a coordinate's is the sum of the next three
  std::array<float, 6> reliefs{};  ///< see next_relief
  float substep_rate = 0;          ///< at which the forces were found
  float limit_force = 0;
  float motor_force = 0;
  float spring_force = 0;
  float coordinate = 0;  ///< counts a hinge's whole turns
  /// The largest acceleration that the joint holds back, over its size: the stretch, times the frequency squared.
  float strain = 0;
  int broken = 0;
  Wrench applied;  ///< the impulse given so far in this substep
};

}  // namespace topple
