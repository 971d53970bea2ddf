// The nearest thing in the world along a ray.
#pragma once

#include "engine/collision/queries.h"
#include "engine/world/world_view.h"

namespace topple {

struct WorldHit {
  int body = -1;  ///< negative for a miss
  float distance = huge;
  Vec3 normal;
};

/// Looks no further than `reach`, and only at bodies for which wanted(body) holds. Of equal hits the lowest body wins.
/// The padded boxes are those of the last broad phase, which hold the bodies' paths through that step.
template <class Wanted>
TOPPLE_INLINE WorldHit cast_ray(const WorldView& world, Position origin, Vec3 direction, float reach,
                                const Wanted& wanted) {
  const ShapeArrays& shapes = world.shapes;
  const Ray ray{narrow(origin), direction};
  WorldHit nearest;
  const auto consider = [&](int body, const ShapeHit& hit) {
    if (hit.distance == huge || hit.distance > reach) return;
    const bool tied = hit.distance == nearest.distance;
    if (hit.distance < nearest.distance || (tied && body < nearest.body)) nearest = {body, hit.distance, hit.normal};
  };

  if (world.parameters->ground != 0 && origin.y >= 0 && direction.y < 0) {
    consider(world_body, {static_cast<float>(origin.y) / -direction.y, {0, 1, 0}});
  }
  for_each_along(shapes.tree, ray, reach, [&](int index) {
    const Collider collider = shapes.colliders[index];
    if (!wanted(collider.body)) return;
    const Placement at = world.bodies.placements[collider.body];
    const Quat rotation = at.rotation * collider.pose.rotation;
    const Vec3 start = narrow(origin - at.position) - rotate(at.rotation, collider.pose.position);
    const ShapeHit hit =
        cast_ray(collider.convex, shapes.hulls, {unrotate(rotation, start), unrotate(rotation, direction)});
    consider(collider.body, {hit.distance, rotate(rotation, hit.normal)});
  });
  for_each_along(shapes.triangle_tree, ray, reach, [&](int index) {
    consider(shapes.colliders[shapes.triangle_colliders[index]].body, cast_ray(shapes.triangles[index], ray));
  });
  return nearest;
}

}  // namespace topple
