// Bounds of pieces, and rays against them.
#pragma once

#include "engine/collision/axes.h"
#include "engine/collision/convex.h"
#include "engine/collision/hull.h"
#include "engine/collision/interval.h"
#include "engine/collision/triangle.h"

namespace topple {

/// About the piece's origin. Tight, except for a hull, whose own box is turned. A plane is boundless.
TOPPLE_HD inline Aabb bounds_of(const Convex& convex, Quat rotation) {
  const Mat3 axes = matrix_of(rotation);
  Vec3 reach = abs(axes) * convex.half;
  if (convex.type == ConvexType::plane) {
    reach = splat(huge);
  } else if (convex.type == ConvexType::sphere || convex.type == ConvexType::capsule) {
    reach = mul_add(abs(axes.y), half_spine(convex), splat(convex.half.x));
  } else if (convex.type == ConvexType::cylinder) {
    const Vec3 rim = axes.x * axes.x + axes.z * axes.z;
    reach = mul_add(abs(axes.y), convex.half.y, Vec3{sqrt(rim.x), sqrt(rim.y), sqrt(rim.z)} * convex.half.x);
  }
  return {-reach, reach};
}

struct ShapeHit {
  float distance = huge;  ///< `huge` for a miss
  Vec3 normal;
};

namespace rays {

/// The stretch of a ray that is inside every solid seen so far, and the normal where it enters.
struct Passage {
  Interval range;
  Vec3 normal;

  TOPPLE_INLINE void limit(Interval inside, Vec3 entry_normal) {
    if (inside.low > range.low) normal = entry_normal;
    range = intersect(range, inside);
  }
  TOPPLE_INLINE void limit_to_slab(const Ray& ray, int axis, float half) {
    limit(within_slab(ray.origin[axis], slowness(ray.direction[axis]), half),
          unit_axis(axis) * -sign(ray.direction[axis]));
  }
  TOPPLE_INLINE void limit_to_ball(Vec3 start, Vec3 rate, float radius) {
    const Interval inside = within_ball(start, rate, radius);
    limit(inside, is_empty(inside) ? Vec3{} : normalise(mul_add(rate, inside.low, start)));
  }
  TOPPLE_INLINE void limit_to_plane(const Ray& ray, Vec3 outward, float offset) {
    limit(below_zero(dot(ray.origin, outward) - offset, dot(ray.direction, outward)), outward);
  }
};

TOPPLE_INLINE Passage through_cylinder(const Ray& ray, float radius, float half_height) {
  Passage passage;
  passage.limit_to_ball(radial(ray.origin), radial(ray.direction), radius);
  passage.limit_to_slab(ray, 1, half_height);
  return passage;
}

/// Only the entry is right, which is all that a hit needs.
TOPPLE_INLINE Passage through_capsule(const Ray& ray, const Convex& capsule) {
  Passage first = through_cylinder(ray, capsule.half.x, half_spine(capsule));
  for (int end = -1; end <= 1; end += 2) {
    Passage cap;
    cap.limit_to_ball(ray.origin - Vec3{0, static_cast<float>(end) * half_spine(capsule), 0}, ray.direction,
                      capsule.half.x);
    if (!is_empty(cap.range) && (is_empty(first.range) || cap.range.low <= first.range.low)) first = cap;
  }
  return first;
}

TOPPLE_INLINE Passage through_hull(const Ray& ray, const Hull& hull, const HullTable& table) {
  Passage passage;
  for (int i = 0; i < hull.face_count && !is_empty(passage.range); ++i) {
    const HullFace& face = table.faces[hull.first_face + i];
    passage.limit_to_plane(ray, face.normal, face.offset);
  }
  return passage;
}

}  // namespace rays

/// The ray is in the piece's frame. One that starts inside misses.
TOPPLE_HD inline ShapeHit cast_ray(const Convex& convex, const HullTable& table, Ray ray) {
  // Starting just short of the piece keeps a far one's normal as accurate as a near one's.
  const float skipped =
      convex.type == ConvexType::plane ? 0 : max(-dot(ray.origin, ray.direction) - 4 * greatest(convex.half), 0.0F);
  ray.origin = mul_add(ray.direction, skipped, ray.origin);
  rays::Passage passage;
  switch (convex.type) {
    case ConvexType::plane:
      passage.limit_to_plane(ray, {0, 1, 0}, 0);
      break;
    case ConvexType::hull:
      passage = rays::through_hull(ray, table.hulls[convex.hull], table);
      break;
    case ConvexType::cylinder:
      passage = rays::through_cylinder(ray, convex.half.x, convex.half.y);
      break;
    case ConvexType::box:
      TOPPLE_UNROLL
      for (int axis = 0; axis < 3; ++axis) passage.limit_to_slab(ray, axis, convex.half[axis]);
      break;
    case ConvexType::capsule:
      passage = rays::through_capsule(ray, convex);
      break;
    case ConvexType::sphere:
      passage.limit_to_ball(ray.origin, ray.direction, convex.half.x);
      break;
  }
  if (is_empty(passage.range) || passage.range.low < 0) return {};
  return {skipped + passage.range.low, passage.normal};
}

/// Hits either side, and the normal faces the ray. No ray slips between two triangles that share an edge.
TOPPLE_HD inline ShapeHit cast_ray(const Triangle& triangle, const Ray& ray) {
  // Seen along the ray, with products that are not fused, a shared edge gives both its triangles the same number.
  const Vec3 right = perpendicular(ray.direction);
  const Mat3 view{right, cross(ray.direction, right), ray.direction};
  const Vec3 a = transpose_times(view, triangle.a - ray.origin);
  const Vec3 b = transpose_times(view, triangle.b - ray.origin);
  const Vec3 c = transpose_times(view, triangle.c - ray.origin);
  const Vec3 weights{b.x * c.y - b.y * c.x, c.x * a.y - c.y * a.x, a.x * b.y - a.y * b.x};
  const float total = weights.x + weights.y + weights.z;
  if ((least(weights) < 0 && greatest(weights) > 0) || total == 0) return {};
  const float distance = dot(weights, Vec3{a.z, b.z, c.z}) / total;
  if (!(distance >= 0)) return {};
  const Vec3 normal = normal_of(triangle);
  return {distance, normal * -sign(dot(normal, ray.direction))};
}

}  // namespace topple
