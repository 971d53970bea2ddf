// Any two convex solids: search for the normal, then clip the features that face each other along it.
#pragma once

#include "engine/collision/axis_search.h"
#include "engine/collision/feature_clip.h"

namespace topple::general {

TOPPLE_INLINE float resolution_of(float size, float noise) { return mul_add(size, patch_resolution, 4 * noise); }

TOPPLE_INLINE Side<Piece> side_facing(Piece& b, Vec3 normal) { return {b, b.feature(-normal), true}; }

/// False if the solids are further apart than the margin.
template <class A>
TOPPLE_INLINE bool find_normal(AxisSearch<A>& search, A& a, Piece& b, Vec3 guess, float margin) {
  search.run(guess, margin);
  if (search.gap() > margin) return false;
  search.sharpen(a.feature(search.normal()), b.feature(-search.normal()));
  return true;
}

/// `axis` is the search's answer, or as good as that.
template <class A>
TOPPLE_OUTLINE Manifold find_points(AxisSearch<A>& search, A& a, Piece& b, Manifold axis, float margin) {
  if (b.is_sphere()) {
    // A ball much larger than A would magnify the normal's error into a point that is off A.
    const Vec3 position = b.rounding() > 4 * search.size()
                              ? search.nearest_on_a()
                              : mul_add(axis.normal, -axis.separation - b.rounding(), b.centre());
    add_point(axis, {position, axis.separation, 0}, margin);
    return axis;
  }
  PointGatherer points(axis, margin, resolution_of(search.size(), search.noise()));
  const Side<Piece> side_b = side_facing(b, axis.normal);
  clip_features(points, Side<A>{a, a.feature(axis.normal)}, side_b, search.size());
  // Clipping misses the nearest point where that is a corner beside the other's face, or is on a rim.
  if (points.deepest() > axis.separation + 2 * points.resolution()) {
    points.add({search.nearest_on_a(), axis.separation, side_b.id(1, PointKind::other)});
  }
  return points.manifold();
}

/// From A to B: the way out of the larger one's bounding box toward the other's centre.
TOPPLE_INLINE Vec3 likely_normal(const Piece& a, const Piece& b) {
  return greatest(a.half()) >= greatest(b.half()) ? a.outward_at(b.centre()) : -b.outward_at(a.centre());
}

/// Most pairs rest on a face, and need no search: the answer is that face's normal if the gap along it is over the
/// margin, or is hardly negative and is the gap at some point of the face. False if that is not so.
TOPPLE_OUTLINE bool rest_on_face(Manifold& manifold, AxisSearch<Piece>& search, Piece& a, Piece& b, Vec3 normal,
                                 float margin) {
  if (normal == Vec3{}) return false;
  manifold = {normal, search.gap_along(normal)};
  if (manifold.separation > margin) return true;
  if (manifold.separation < -0.005F * search.size()) return false;
  PointGatherer points(manifold, margin, resolution_of(search.size(), search.noise()));
  clip_features(points, Side<Piece>{a, a.feature(normal)}, side_facing(b, normal), search.size());
  if (points.deepest() > manifold.separation + points.resolution() / 4) return false;
  manifold = points.manifold();
  return true;
}

TOPPLE_OUTLINE Manifold collide_pieces(Piece& a, Piece& b, float margin) {
  AxisSearch<Piece> search(a, b);
  const Vec3 guess = likely_normal(a, b);
  Manifold resting;
  if (!b.is_sphere() && (rest_on_face(resting, search, a, b, a.feature(guess).normal, margin) ||
                         rest_on_face(resting, search, a, b, -b.feature(-guess).normal, margin))) {
    return resting;
  }
  const bool is_near = find_normal(search, a, b, guess, margin);
  const Manifold axis{search.normal(), search.gap()};
  return is_near ? find_points(search, a, b, axis, margin) : axis;
}

TOPPLE_OUTLINE Manifold collide_with_plane(Piece& b, float margin) {
  const Side<Piece> side = side_facing(b, {0, 1, 0});
  const Manifold axis{{0, 1, 0}, side.feature.tip.place.y};
  if (axis.separation > margin) return axis;
  PointGatherer points(axis, margin, resolution_of(b.inner_radius(), 0));
  for (int i = 0; i < side.feature.corner_count; ++i) {
    const Corner corner = side.corner(i);
    points.add({radial(corner.place), corner.place.y, side.id(corner.name, PointKind::corner)});
  }
  if (points.deepest() == huge)
    points.add({radial(side.feature.tip.place), axis.separation, side.id(0, PointKind::other)});
  return points.manifold();
}

}  // namespace topple::general
