// A piece against one triangle of a mesh. Only normals that the whole surface has are let through.
#pragma once

#include "engine/collision/general_pairs.h"

namespace topple::general {

/// An edge that bends by less than this, about a hundredth of a degree, is flat.
inline constexpr float flat_bend = 1e-4F;

TOPPLE_INLINE Vec3 edge_of(const Facet& facet, int edge) {
  return facet.triangle.corner(next_axis(edge)) - facet.triangle.corner(edge);
}

TOPPLE_INLINE bool is_over(const Facet& facet, Vec3 point) {
  Vec3 outside;
  TOPPLE_UNROLL
  for (int edge = 0; edge < 3; ++edge) {
    outside += unit_axis(edge) * dot(cross(edge_of(facet, edge), facet.normal), point - facet.triangle.corner(edge));
  }
  return greatest(outside) <= 0;
}

/// Whether a normal at an edge leans over the neighbour there, so that the neighbour is nearer to whatever it points
/// at.
TOPPLE_INLINE bool leans_over(const Facet& facet, int edge, Vec3 normal) {
  const float bend = facet.triangle.bends[edge];
  const float outward = dot(normal, normalise(cross(edge_of(facet, edge), facet.normal)));
  const float cosine = 1 - 2 * square(bend);
  // At a sharp corner a normal can lean back over the triangle itself, which says nothing about a folded-back
  // neighbour.
  const float level = outward < 0 && cosine < 0 ? 0 : outward * cosine;
  return mul_add(2 * bend * sqrt(1 - square(bend)), dot(normal, facet.normal), level) > 1e-3F;
}

/// Whether the mesh as a whole has this normal, at the edge or the corner where the triangle has it.
TOPPLE_INLINE bool is_surface_normal(const Facet& facet, Vec3 normal) {
  const Feature feature = facet.feature(normal);
  const int ahead = feature.tip.name;
  const int behind = previous_axis(ahead);
  const Vec3 along = feature.tail.place - feature.tip.place;
  if (square(dot(along, normal)) < 1e-6F * length_squared(along)) {
    return !leans_over(facet, feature.tail.name == behind ? behind : ahead, normal);
  }
  return !leans_over(facet, ahead, normal) && !leans_over(facet, behind, normal);
}

/// Whether a point is beside an edge at which the mesh rises toward `up`.
TOPPLE_INLINE bool is_beside_crease(const Facet& facet, Vec3 up, Vec3 point) {
  for (int edge = 0; edge < 3; ++edge) {
    const float bend = facet.triangle.bends[edge];
    if (bend * dot(up, facet.normal) <= flat_bend || bend == open_edge) continue;
    const Vec3 along = edge_of(facet, edge);
    const Vec3 offset = point - facet.triangle.corner(edge);
    if (dot(cross(along, facet.normal), offset) > 0 && dot(offset, along) >= 0 && dot(offset - along, along) <= 0) {
      return true;
    }
  }
  return false;
}

/// The points of the piece that are straight over the triangle. `face` is the axis of the triangle's plane.
TOPPLE_OUTLINE Manifold touch_face(const Facet& facet, Piece& b, const Manifold& face, float resolution, float margin) {
  PointGatherer points(face, margin, resolution);
  const Side<Facet> side{facet, facet.feature(face.normal)};
  if (!b.is_sphere()) {
    clip_to_face(points, side, side_facing(b, face.normal));
    return points.manifold();
  }
  Manifold result = face;
  if (!is_empty(side.cover(b.centre(), b.centre(), face.normal, resolution))) {
    add_point(result, {mul_add(face.normal, -face.separation - b.rounding(), b.centre()), face.separation, 0}, margin);
  }
  return result;
}

/// A piece that has sunk into a peak of the mesh can leave each triangle there most quickly sideways, which is no
/// normal of the surface. Moved clear by `lift`, it shows the true one. No points if it does not.
TOPPLE_OUTLINE Manifold touch_from_above(Facet& facet, Piece b, Vec3 lift, float margin) {
  b.move(lift);
  AxisSearch<Facet> search(facet, b);
  if (!find_normal(search, facet, b, normalise(lift), huge) || !is_surface_normal(facet, search.normal())) return {};
  const float raised = dot(lift, search.normal());
  Manifold manifold = find_points(search, facet, b, {search.normal(), search.gap()}, margin + raised);
  manifold.separation -= raised;
  for (ManifoldPoint& point : manifold.points) point.separation -= raised;
  return manifold;
}

TOPPLE_INLINE bool has_ridge(const Facet& facet, Vec3 up) {
  const Vec3 bends = facet.triangle.bends;
  return least(bends * dot(up, facet.normal)) < -flat_bend || greatest(bends) == open_edge;
}

TOPPLE_OUTLINE Manifold collide_with_facet(Facet& facet, Piece& b, float margin) {
  const Vec3 up = facet.normal * sign(dot(facet.normal, b.centre() - facet.triangle.a));
  const Vec3 lowest = mul_add(up, -b.rounding(), b.support(-up));
  const Manifold face{up, dot(lowest - facet.triangle.a, up)};
  if (face.separation > margin) return face;

  AxisSearch<Facet> search(facet, b);
  const float resolution = resolution_of(search.size(), search.noise());
  // Further under the plane than this, the piece may be beside the mesh and not on it, as at the foot of a step.
  const float shallow = 0.03F * search.size();
  if (face.separation > -shallow && (greatest(abs(facet.triangle.bends)) < flat_bend || is_over(facet, lowest))) {
    return touch_face(facet, b, face, resolution, margin);
  }

  const bool is_near = find_normal(search, facet, b, up, margin);
  const Manifold axis{search.normal(), search.gap()};
  if (!is_near) return axis;
  if (axis.normal == up) return find_points(search, facet, b, face, margin);
  if (dot(axis.normal, up) < 0.999998F && is_surface_normal(facet, axis.normal)) {
    return find_points(search, facet, b, axis, margin);
  }

  Manifold over_face = touch_face(facet, b, face, 2 * resolution, margin);
  if (over_face.count == 0 && face.separation > -shallow && is_beside_crease(facet, up, lowest)) {
    // The slope across a crease must stop a fast piece before the piece is over it.
    add_point(over_face, {mul_add(up, -face.separation, lowest), face.separation, 3}, margin);
  }
  if (over_face.count > 0 && deepest_of(over_face) > 2 * min(axis.separation, 0.0F) - shallow) return over_face;
  if (axis.separation >= 0 || !has_ridge(facet, up)) return axis;
  const Manifold from_above = touch_from_above(facet, b, up * (2 * shallow - axis.separation), margin);
  return from_above.count > 0 ? from_above : axis;
}

}  // namespace topple::general
