// What the kernels keep for each body. A dynamic body's frame is its centre of mass and principal axes.
// No record here ends in padding: nvcc copies such records byte by byte.
#pragma once

#include "engine/compute/atomics.h"
#include "engine/math/symmetric.h"
#include "engine/scene/scene.h"

namespace topple {

/// Body 0 is the ground, and the far end of joints to the world. The scene's bodies follow it.
inline constexpr int world_body = 0;

/// A body further out or faster than this is parked.
inline constexpr float edge_of_world = 1e7F;

struct alignas(16) Placement {
  Position position;
  /// Never less than the distance that any point of the surface has travelled.
  float odometer = 0;
  float unused = 0;
  Quat rotation;
};

template <class T>
struct alignas(32) Velocity {
  Vector3<T> linear;
  T inverse_mass{};  ///< 0 for a body that is not dynamic
  Vector3<T> angular;
  T unused{};
};

/// In world axes, as they are when the step begins.
template <class T>
struct alignas(32) Inertia {
  Symmetric3<T> inverse;
  T shares{};        ///< the sum of the claims that constraints of the overflow colour have on this body's mass
  T inverse_mass{};  ///< the velocity's, which has other uses in a relay
};

/// How far a body has moved and turned since the step began.
template <class T>
struct alignas(32) Shift {
  Vector3<T> linear;
  T allowed = 1;  ///< the part of `linear` that the body can go without passing through another
  Vector3<T> angular;
  T unused{};
};

/// The velocity that a body would have now if no constraint had acted in this substep.
template <class T>
struct alignas(32) Coasting {
  Vector3<T> linear;
  T linear_damping{};
  Vector3<T> angular;
  T angular_damping{};
};

/// What fields, water and sand do to a body through one step: accelerations, in world axes.
struct alignas(32) Push {
  Vec3 linear;
  float unused = 0;
  Vec3 angular;
  float also_unused = 0;
};

struct alignas(16) BodyProperties {
  Vec3 inverse_inertia;
  float linear_damping = 0;
  float angular_damping = 0;
  float inner_radius = 0;  ///< half the thinnest width of any piece
  float outer_radius = 0;
  float lever = 0;  ///< the most that a turn of one radian moves the surface: 0 for a sphere
};

enum class Life : std::uint8_t { fixed, kinematic, parked, asleep, awake };

TOPPLE_INLINE bool is_dynamic(Life life) { return life >= Life::asleep; }

struct alignas(16) Activity {
  Life life = Life::fixed;
  /// The body asks for 2^effort times the base number of substeps. Its loads are not known at first, so it starts high.
  std::uint8_t effort = 3;
  std::uint8_t peak_effort = 0;  ///< the most needed since the effort was last set
  std::uint8_t patience = 7;     ///< steps until it is set again
  int tangled = 1;               ///< newly placed, or still inside what it was placed in
  float quiet_speed = 0;         ///< its speed when it last became quiet, or its speed now if it is not
  /// The fraction of the wait for sleep that has passed. Setting it to 0 wakes the body's island.
  float calm = 0;
};

struct Appearance {
  Pose origin;  ///< the shape's own frame, in the body's
  Colour colour = 0;
};

/// Changes of velocity or place that several threads add to one body, in fixed point so that their order does not
/// matter.
struct MotionSum {
  std::array<Word64, 6> parts;
};

}  // namespace topple
