// Any two convex solids: search for the normal, then clip the features that face each other along it.
#pragma once

#include "engine/collision/axis_search.h"
#include "engine/collision/feature_clip.h"

namespace topple::general {

/// How close two points of a patch can be, or a point to an edge, before they are one.
TOPPLE_INLINE float resolution_of(float size, float noise) { return mul_add(size, 2e-3F, 4 * noise); }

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
    add_point(axis, {mul_add(axis.normal, -axis.separation - b.rounding(), b.centre()), axis.separation, 0}, margin);
    return axis;
  }
  PointGatherer points(axis, margin, resolution_of(search.size(), search.noise()));
  const Side<Piece> side_b = side_facing(b, axis.normal);
  clip_features(points, Side<A>{a, a.feature(axis.normal)}, side_b, search.size());
  // Clipping misses the nearest point where that is a corner beside the other's face, or is on a rim.
  if (points.deepest() > axis.separation + points.resolution()) {
    points.add({search.nearest_on_a(), axis.separation, side_b.id(1, PointKind::other)});
  }
  return points.manifold();
}

TOPPLE_OUTLINE Manifold collide_pieces(Piece& a, Piece& b, float margin) {
  AxisSearch<Piece> search(a, b);
  const bool is_near = find_normal(search, a, b, normalise(b.centre()), margin);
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
