#pragma once

#include <glm/vec2.hpp>
#include <span>

#include "engine/math/bounds.h"

namespace topple::app {

/// Orbits a target, with Y up. Places on the screen run from (-1, -1), bottom left, to (1, 1).
struct Camera {
  /// Half the height of the view, at a distance of 1.
  static constexpr float half_height = 0.36F;

  Vec3 target;
  float distance = 20;
  float yaw = 0.45F;    ///< radians about Y; at 0 the camera looks along -Z
  float pitch = 0.33F;  ///< radians by which it looks down

  [[nodiscard]] Vec3 forward() const;
  [[nodiscard]] Vec3 right() const;
  [[nodiscard]] Vec3 up() const;
  [[nodiscard]] Vec3 eye() const;
  [[nodiscard]] Ray ray_through(glm::vec2 screen, float aspect) const;
  /// Of a point in front of the camera.
  [[nodiscard]] glm::vec2 project(Vec3 point, float aspect) const;

  void orbit(float by_yaw, float by_pitch);
  /// Turns as `orbit` does, but about the eye.
  void look_around(float by_yaw, float by_pitch);
  /// Slides sideways so that what is at the target's distance moves by `screen`.
  void pan(glm::vec2 screen, float aspect);
  /// Scales the distance to `about`, which keeps its place on the screen.
  void zoom(float factor, Vec3 about);
  /// Keeps the direction, and comes as near as leaves all the boxes in view, with a margin.
  void frame(std::span<const Aabb> boxes, float aspect);

  bool operator==(const Camera&) const = default;
};

}  // namespace topple::app
