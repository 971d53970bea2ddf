// Keeps bodies and particles on top of a mesh that rises under them. Both sides of a triangle are solid, so what the
// surface had passed would stay beneath it. All that is above one spot rises together, which keeps a stack a stack.
#pragma once

#include "engine/collision/queries.h"
#include "engine/compute/buffer.h"
#include "engine/world/world_view.h"

namespace topple {

struct Floor {
  float depth = huge;  ///< below a point, along gravity; `huge` for none
  float facing = 0;    ///< 1 or -1, by the triangle's winding
};

/// Calls visit(floor) for each triangle that lies straight below the point if `way` is 1, or above it if -1.
template <class Visit>
TOPPLE_INLINE void for_each_floor(const WorldView& world, Vec3 point, float way, const Visit& visit) {
  const Vec3 down = world.parameters->down;
  const Ray ray{point, down * way};
  const float reach = 1e9F;
  for_each_along(world.shapes.triangle_tree, ray, reach, [&](int index) {
    const Triangle triangle = world.shapes.triangles[index];
    const float distance = cast_ray(triangle, ray).distance;
    if (distance < reach) visit(Floor{way * distance, sign(dot(normal_of(triangle), down))});
  });
}

TOPPLE_INLINE Floor floor_under(const WorldView& world, Vec3 point) {
  Floor nearest;
  if (length_squared(world.parameters->down) == 0) return nearest;
  for_each_floor(world, point, 1, [&](Floor floor) {
    if (floor.depth < nearest.depth || (floor.depth == nearest.depth && floor.facing < nearest.facing)) nearest = floor;
  });
  return nearest;
}

/// How far a point's floor has come up, or 0. That is now the nearest surface to where it was that faces the same way.
TOPPLE_INLINE float rise_of(const WorldView& world, Vec3 point, Floor old) {
  if (old.depth == huge) return 0;
  float depth = huge;
  for (const float way : {1.0F, -1.0F}) {
    for_each_floor(world, point, way, [&](Floor floor) {
      const float nearer = abs(depth - old.depth) - abs(floor.depth - old.depth);
      if (floor.facing == old.facing && (nearer > 0 || (nearer == 0 && floor.depth < depth))) depth = floor.depth;
    });
  }
  const Vec3 down = world.parameters->down;
  const bool has_ground = world.parameters->ground != 0 && down.y < 0;
  return max(min(old.depth, has_ground ? point.y / -down.y : huge) - depth, 0.0F);
}

/// Of each body, before the triangles change.
template <class E>
Buffer<Floor> find_floors(E& run, const WorldView& world) {
  Buffer<Floor> found(run, world.bodies.count(), pooled);
  const Span<Floor> floors = found.span();
  run.for_each("find floors", {floors.size}, [=] TOPPLE_HD(int body) {
    const bool moves = is_dynamic(world.bodies.activities[body].life);
    floors[body] = moves ? floor_under(world, narrow(world.bodies.placements[body].position)) : Floor{};
  });
  return found;
}

template <class E>
void rise_with_floors(E& run, const WorldView& world, Span<Floor> floors) {
  run.for_each("rise with floors", {floors.size}, [=] TOPPLE_HD(int body) {
    Placement& placement = world.bodies.placements[body];
    const float rise = rise_of(world, narrow(placement.position), floors[body]);
    if (rise == 0) return;
    placement.position -= widen(world.parameters->down * rise);
    placement.odometer += rise;
    world.bodies.previous_placements[body] = placement;
  });
}

}  // namespace topple
