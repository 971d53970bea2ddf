// The narrow phase for one pair of pieces. Everything is in A's frame, and A's type never comes after B's.
//
// A manifold holds up to four of the points that are no further apart than `margin`. Its normal and separation are
// filled in even when it holds none.
#pragma once

#include "engine/collision/box_box.h"
#include "engine/collision/general_pairs.h"
#include "engine/collision/round_pairs.h"
#include "engine/collision/triangle_pairs.h"

namespace topple {

/// Whether `collide_simple` takes the pair. It needs no hull table, and far fewer registers than `collide_general`.
TOPPLE_INLINE bool is_simple_pair(ConvexType a, ConvexType b) {
  return (a == ConvexType::plane || a >= ConvexType::box) && b >= ConvexType::box;
}

TOPPLE_INLINE Manifold collide_simple(const Convex& a, const Convex& b, const Pose& b_in_a, float margin) {
  if (b.type == ConvexType::box) {
    if (a.type == ConvexType::plane) return boxes::collide_with_plane(b.half, b_in_a, margin);
    return boxes::collide({a.half, b.half, b_in_a.position, matrix_of(b_in_a.rotation)}, margin);
  }
  if (b.type == ConvexType::capsule) {
    const rounds::Rod rod = rounds::rod_of(b, b_in_a);
    if (a.type == ConvexType::plane) return rounds::plane_capsule(rod, margin);
    if (a.type == ConvexType::box) return rounds::box_capsule(a.half, rod, margin);
    return rounds::capsule_capsule(a, rod, margin);
  }
  const Vec3 centre = b_in_a.position;
  if (a.type == ConvexType::plane) return rounds::touch_sphere(rounds::nearest_on_plane(centre), b.half.x, margin);
  if (a.type == ConvexType::box) return rounds::touch_sphere(rounds::nearest_on_box(a.half, centre), b.half.x, margin);
  return rounds::touch_sphere(rounds::nearest_on_capsule(a, centre), b.half.x, margin);
}

/// Any pair with a hull or a cylinder in it.
TOPPLE_HD inline Manifold collide_general(const Convex& a, const Convex& b, const HullTable& table, const Pose& b_in_a,
                                          float margin) {
  if (a.type == ConvexType::cylinder && b.type == ConvexType::sphere) {
    return rounds::touch_sphere(rounds::nearest_on_cylinder(a.half, b_in_a.position), b.half.x, margin);
  }
  general::Piece piece_b(b, table, b_in_a, margin);
  if (a.type == ConvexType::plane) return general::collide_with_plane(piece_b, margin);
  general::Piece piece_a(a, table, {}, margin);
  return general::collide_pieces(piece_a, piece_b, margin);
}

/// Both sides are solid. A contact that belongs to a neighbouring triangle gets no points here.
TOPPLE_HD inline Manifold collide_triangle(const Triangle& a, const Convex& b, const HullTable& table,
                                           const Pose& b_in_a, float margin) {
  general::Facet facet{a, normal_of(a)};
  general::Piece piece(b, table, b_in_a, margin);
  return general::collide_with_facet(facet, piece, margin);
}

}  // namespace topple
