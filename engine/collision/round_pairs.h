// Spheres and capsules, against each other and against planes, boxes and cylinders. All in closed form.
#pragma once

#include "engine/collision/axes.h"
#include "engine/collision/convex.h"
#include "engine/collision/interval.h"

namespace topple::rounds {

/// The point of A's surface that is nearest to some other point.
struct Nearest {
  Vec3 position;
  Vec3 normal;
  float distance = 0;  ///< negative inside
};

TOPPLE_INLINE Nearest nearest_on_plane(Vec3 point) { return {radial(point), {0, 1, 0}, point.y}; }

/// Or on a sphere. `on_spine` is the normal for a point that has no direction from the spine.
TOPPLE_INLINE Nearest nearest_on_capsule(const Convex& capsule, Vec3 point, Vec3 on_spine = {1, 0, 0}) {
  const Vec3 spine{0, clamp(point.y, -half_spine(capsule), half_spine(capsule)), 0};
  const float distance = length(point - spine);
  const Vec3 normal = distance > 1e-4F * capsule.half.x ? (point - spine) / distance : on_spine;
  return {mul_add(normal, capsule.half.x, spine), normal, distance - capsule.half.x};
}

TOPPLE_INLINE Nearest nearest_on_box(Vec3 half, Vec3 point) {
  const Vec3 inside = nearest_in_box(point, half);
  const float squared = length_squared(point - inside);
  if (squared > 1e-30F) {
    const float distance = sqrt(squared);
    return {inside, (point - inside) / distance, distance};
  }
  const Vec3 gaps = abs(point) - half;
  const int axis = greatest_axis(gaps);
  const Vec3 normal = unit_axis(axis) * sign(point[axis]);
  return {mul_add(normal, -gaps[axis], point), normal, gaps[axis]};
}

/// In the plane through the axis and the point, a cylinder is a rectangle.
TOPPLE_INLINE Nearest nearest_on_cylinder(Vec3 half, Vec3 point) {
  const Vec3 outward = normalise(radial(point), {1, 0, 0});
  const Nearest flat = nearest_on_box({half.x, half.y, huge}, {dot(point, outward), point.y, 0});
  return {mul_add(outward, flat.position.x, {0, flat.position.y, 0}),
          mul_add(outward, flat.normal.x, {0, flat.normal.y, 0}), flat.distance};
}

/// `nearest` is to the sphere's centre.
TOPPLE_INLINE Manifold touch_sphere(const Nearest& nearest, float radius, float margin) {
  Manifold manifold{nearest.normal, nearest.distance - radius};
  add_point(manifold, {nearest.position, manifold.separation, 0}, margin);
  return manifold;
}

/// A capsule as B.
struct Rod {
  Vec3 centre, direction;
  float half_length = 0;
  float radius = 0;

  TOPPLE_INLINE Vec3 at(float along) const { return mul_add(direction, along, centre); }
};

TOPPLE_INLINE Rod rod_of(const Convex& capsule, const Pose& pose) {
  return {pose.position, spine_of(pose.rotation), half_spine(capsule), capsule.half.x};
}

/// The rod is nearest to A at `closest`, and runs beside it for `beside`. Both ends of that stretch are points, where
/// they face the same way; the closest is a third only if it is clear of them and deeper.
template <class NearestTo>
TOPPLE_INLINE Manifold touch_rod(const Rod& rod, float closest, const Nearest& nearest, Interval beside,
                                 const NearestTo& nearest_to, float margin) {
  Manifold manifold{nearest.normal, nearest.distance - rod.radius};
  if (manifold.separation > margin) return manifold;
  bool covered = false;
  if (beside.high - beside.low > 0.05F * rod.radius) {
    const bool nearer_low = closest - beside.low < beside.high - closest;
    TOPPLE_UNROLL
    for (std::uint32_t id = 0; id < 2; ++id) {
      const float along = id == 0 ? beside.low : beside.high;
      const bool is_closest = nearer_low == (id == 0) && abs(along - closest) < 0.25F * rod.radius;
      const Nearest end = is_closest ? nearest : nearest_to(rod.at(along));
      if (dot(end.normal, nearest.normal) < 0.95F || end.distance - rod.radius > margin) continue;
      add_point(manifold, {end.position, end.distance - rod.radius, id}, margin);
      covered = covered || end.distance < nearest.distance + 1e-3F * rod.radius;
    }
  }
  if (!covered) add_point(manifold, {nearest.position, manifold.separation, 2}, margin);
  return manifold;
}

TOPPLE_INLINE Manifold plane_capsule(const Rod& rod, float margin) {
  const Vec3 low = rod.at(-rod.half_length);
  const Vec3 high = rod.at(rod.half_length);
  Manifold manifold{{0, 1, 0}, min(low.y, high.y) - rod.radius};
  add_point(manifold, {radial(low), low.y - rod.radius, 0}, margin);
  if (rod.half_length > 0) add_point(manifold, {radial(high), high.y - rod.radius, 1}, margin);
  return manifold;
}

TOPPLE_INLINE Manifold capsule_capsule(const Convex& a, const Rod& rod, float margin) {
  const float half = half_spine(a);
  const Vec3 slant = radial(rod.direction);
  const float sine_squared = length_squared(slant);
  const float crossing =
      clamp(-dot(rod.centre, slant) * inverse_or_zero(sine_squared), -rod.half_length, rod.half_length);
  const Vec3 on_spine{0, clamp(rod.at(crossing).y, -half, half), 0};
  const float closest = clamp(dot(on_spine - rod.centre, rod.direction), -rod.half_length, rod.half_length);

  const Vec3 sideways = normalise(Vec3{slant.z, 0, -slant.x}, {1, 0, 0});
  const auto nearest_to = [&](Vec3 point) { return nearest_on_capsule(a, point, sideways); };
  const Interval beside = sine_squared < 0.01F ? intersect(within_slab(rod.centre.y, slowness(rod.direction.y), half),
                                                           {-rod.half_length, rod.half_length})
                                               : no_interval;
  return touch_rod(rod, closest, nearest_to(rod.at(closest)), beside, nearest_to, margin);
}

/// For each axis, where the rod's spine is between the box's two faces.
using Slabs = std::array<Interval, 3>;

TOPPLE_INLINE Slabs slabs_of(Vec3 half, const Rod& rod) {
  return {within_slab(rod.centre.x, slowness(rod.direction.x), half.x),
          within_slab(rod.centre.y, slowness(rod.direction.y), half.y),
          within_slab(rod.centre.z, slowness(rod.direction.z), half.z)};
}

/// Where the rod's spine is nearest to a box. The squared distance has a slope that rises in straight pieces, with a
/// kink at each plane of the box: find the piece on which it passes zero.
TOPPLE_INLINE float closest_to_box(Vec3 half, const Rod& rod, const Slabs& slabs) {
  const auto slope_at = [&](float along) {
    return dot(rod.direction, rod.at(along) - nearest_in_box(rod.at(along), half));
  };
  Interval range{-rod.half_length, rod.half_length};
  Interval slopes{slope_at(range.low), slope_at(range.high)};
  if (slopes.low >= 0) return range.low;
  if (slopes.high <= 0) return range.high;
  TOPPLE_UNROLL
  for (int i = 0; i < 6; ++i) {
    const float kink = i % 2 == 0 ? slabs[i / 2].low : slabs[i / 2].high;
    if (!(kink > range.low && kink < range.high)) continue;
    const float slope = slope_at(kink);
    range = slope < 0 ? Interval{kink, range.high} : Interval{range.low, kink};
    slopes = slope < 0 ? Interval{slope, slopes.high} : Interval{slopes.low, slope};
  }
  return mul_add(range.high - range.low, slopes.low / (slopes.low - slopes.high), range.low);
}

/// The shortest way out for a spine that passes through a box.
TOPPLE_INLINE Vec3 way_out_of_box(Vec3 half, const Rod& rod) {
  const Vec3 gaps = abs(rod.centre) - half - abs(rod.direction) * rod.half_length;
  Vec3 normal = unit_axis(greatest_axis(gaps));
  float widest = greatest(gaps) + 1e-3F * rod.radius;
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3 sideways = normalise(cross(unit_axis(axis), rod.direction), {});
    const float gap = abs(dot(rod.centre, sideways)) - dot(abs(sideways), half);
    if (gap <= widest || sideways == Vec3{}) continue;
    widest = gap;
    normal = sideways;
  }
  return normal * sign(dot(normal, rod.centre));
}

/// The stretch of the rod that runs beside the face or edge from which `normal` points.
TOPPLE_INLINE Interval beside_box(const Rod& rod, const Slabs& slabs, Vec3 normal) {
  Interval beside{-rod.half_length, rod.half_length};
  TOPPLE_UNROLL
  for (int axis = 0; axis < 3; ++axis) {
    if (abs(normal[axis]) < 0.3F) beside = intersect(beside, slabs[axis]);
  }
  return beside;
}

TOPPLE_INLINE Manifold box_capsule(Vec3 half, Rod rod, float margin) {
  Slabs slabs = slabs_of(half, rod);
  float closest = closest_to_box(half, rod, slabs);
  Nearest nearest = nearest_on_box(half, rod.at(closest));
  float lift = 0;
  if (nearest.distance < 1e-3F * rod.radius) {
    // A spine that is in the box is lifted clear by the shortest way, and measured from there.
    const Vec3 out = way_out_of_box(half, rod);
    lift = dot(abs(out), half) - dot(rod.centre, out) + abs(dot(rod.direction, out)) * rod.half_length + rod.radius;
    rod.centre = mul_add(out, lift, rod.centre);
    slabs = slabs_of(half, rod);
    closest = closest_to_box(half, rod, slabs);
    nearest = nearest_on_box(half, rod.at(closest));
    nearest.distance -= lift;
  }
  const auto nearest_to = [&](Vec3 point) {
    const Nearest lifted = nearest_on_box(half, point);
    return Nearest{lifted.position, lifted.normal, lifted.distance - lift};
  };
  return touch_rod(rod, closest, nearest, beside_box(rod, slabs, nearest.normal), nearest_to, margin);
}

}  // namespace topple::rounds
