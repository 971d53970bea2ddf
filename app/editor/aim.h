// From a mouse ray to a place in the world.
#pragma once

#include <optional>

#include "app/render/live_scene.h"
#include "engine/scene/change.h"

namespace topple::app {

struct Pick {
  std::optional<RayHit> hit;  ///< its distance is from the ray's own origin
  float clear_from = 0;       ///< how far along the ray the last see-through wall before the hit ends
};

/// Casts a ray that passes the walls that are see-through from its origin.
Pick pick(const LiveScene& live, const Ray& ray);

/// An opening view that takes in what is built during the run too.
Camera view_of_build(const Document& start, const Recording& recording, float aspect);

/// The velocity that carries a thrown body from `from` to `to` in `seconds`.
Vec3 launch_velocity(Vec3 from, Vec3 to, Vec3 gravity, float seconds);

inline Vec3 point_on(const Ray& ray, float distance) { return ray.origin + ray.direction * distance; }

}  // namespace topple::app
