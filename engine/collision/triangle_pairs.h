// A piece against one triangle of a mesh. Only normals that the whole surface has are let through.
#pragma once

#include "engine/collision/general_pairs.h"

namespace topple::general {

/// An edge that bends by less than this, about a hundredth of a degree, is flat.
inline constexpr float flat_bend = 1e-4F;

TOPPLE_INLINE Vec3 edge_of(const Facet& facet, int edge) {
  return facet.triangle.corner(next_axis(edge)) - facet.triangle.corner(edge);
}

TOPPLE_INLINE Vec3 outward_of(const Facet& facet, int edge) {
  return normalise(cross(edge_of(facet, edge), facet.normal));
}

TOPPLE_INLINE float cosine_of_bend(float bend) { return 1 - 2 * square(bend); }
TOPPLE_INLINE float sine_of_bend(float bend) { return 2 * bend * sqrt(max(1 - square(bend), 0.0F)); }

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
  const float outward = dot(normal, outward_of(facet, edge));
  const float cosine = cosine_of_bend(bend);
  // At a sharp corner a normal can lean back over the triangle itself, which says nothing about a folded-back
  // neighbour.
  const float level = outward < 0 && cosine < 0 ? 0 : outward * cosine;
  return mul_add(sine_of_bend(bend), dot(normal, facet.normal), level) > 1e-3F;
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
  const auto points_back = [&](Vec3 edge, int kink) {
    return -255 * dot(normal, normalise(edge)) > static_cast<float>(facet.triangle.kinks[kink]) + 0.75F;
  };
  return !leans_over(facet, ahead, normal) && !leans_over(facet, behind, normal) &&
         !points_back(edge_of(facet, ahead), 2 * ahead) && !points_back(-edge_of(facet, behind), 2 * ahead + 1);
}

/// Whether a piece is beside an edge at which the mesh rises toward `up`, and on that side of the neighbour too.
TOPPLE_INLINE bool is_beside_crease(const Facet& facet, Vec3 up, Vec3 lowest, Vec3 centre) {
  for (int edge = 0; edge < 3; ++edge) {
    const float rise = facet.triangle.bends[edge] * dot(up, facet.normal);
    if (rise <= flat_bend || facet.triangle.bends[edge] == open_edge) continue;
    const Vec3 along = edge_of(facet, edge);
    const Vec3 outward = outward_of(facet, edge);
    const Vec3 offset = lowest - facet.triangle.corner(edge);
    const Vec3 neighbour_up = mul_add(up, cosine_of_bend(rise), outward * -sine_of_bend(rise));
    if (dot(outward, offset) > 0 && dot(offset, along) >= 0 && dot(offset - along, along) <= 0 &&
        dot(centre - facet.triangle.corner(edge), neighbour_up) > 0) {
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

/// A piece, and the side of a triangle's plane that its centre is on.
struct Approach {
  Vec3 up;
  Vec3 lowest;
  float height = 0;  ///< of the lowest point
  /// Further under the plane than this, the piece may be beside the mesh and not on it, as at the foot of a step.
  float shallow = 0;

  TOPPLE_INLINE Approach(const Facet& facet, Piece& b)
      : up(facet.normal * sign(dot(facet.normal, b.centre() - facet.triangle.a))),
        lowest(mul_add(up, -b.rounding(), b.support(-up))),
        height(dot(lowest - facet.triangle.a, up)),
        shallow(0.03F * b.inner_radius()) {}

  [[nodiscard]] TOPPLE_INLINE Manifold axis() const { return {up, height}; }
  [[nodiscard]] TOPPLE_INLINE Vec3 under_lowest() const { return mul_add(up, -height, lowest); }
};

/// For a piece whose shortest way from the triangle is no normal of the mesh, or is all but the triangle's own.
TOPPLE_OUTLINE Manifold touch_inner_edge(AxisSearch<Facet>& search, Facet& facet, Piece& b, const Approach& approach,
                                         float margin) {
  const Manifold axis{search.normal(), search.gap()};
  Manifold face = touch_face(facet, b, approach.axis(), 2 * resolution_of(search.size(), search.noise()), margin);
  if (face.count > 0) {
    if (deepest_of(face) > 2 * min(axis.separation, 0.0F) - approach.shallow) return face;
  } else if (approach.height > -max(approach.shallow, b.rounding()) &&
             is_beside_crease(facet, approach.up, approach.lowest, b.centre())) {
    // The slope across a crease must stop a fast piece before the piece is over it, even a ball that has sunk.
    add_point(face, {approach.under_lowest(), approach.height, 3}, margin);
    return face;
  }
  if (axis.separation >= 0 || !has_ridge(facet, approach.up)) return axis;
  const Manifold from_above =
      touch_from_above(facet, b, approach.up * (2 * approach.shallow - axis.separation), margin);
  return from_above.count > 0 ? from_above : axis;
}

TOPPLE_OUTLINE Manifold collide_with_facet(Facet& facet, Piece& b, float margin) {
  const Approach approach(facet, b);
  if (approach.height > margin) return approach.axis();

  AxisSearch<Facet> search(facet, b);
  const bool is_flat = greatest(abs(facet.triangle.bends)) < flat_bend;
  if (approach.height > -approach.shallow && (is_flat || is_over(facet, approach.lowest))) {
    return touch_face(facet, b, approach.axis(), resolution_of(search.size(), search.noise()), margin);
  }

  const bool is_near = find_normal(search, facet, b, approach.up, margin);
  const Manifold axis{search.normal(), search.gap()};
  if (!is_near) return axis;
  if (axis.normal == approach.up ||
      (dot(axis.normal, approach.up) < 0.999998F && is_surface_normal(facet, axis.normal))) {
    return find_points(search, facet, b, axis, margin);
  }
  return touch_inner_edge(search, facet, b, approach, margin);
}

}  // namespace topple::general
