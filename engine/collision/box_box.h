// Box against box: the fifteen separating axes, then a face clip.
#pragma once

#include "engine/collision/box_face.h"

namespace topple::boxes {

/// Two boxes, seen from the first.
struct Pair {
  Vec3 half, other_half;
  Vec3 centre;  ///< of the other
  Mat3 axes;
};

TOPPLE_INLINE Pair swapped(const Pair& pair) {
  return {pair.other_half, pair.half, -transpose_times(pair.axes, pair.centre), transpose(pair.axes)};
}

TOPPLE_INLINE Vec3 face_gaps(const Pair& pair) {
  return abs(pair.centre) - pair.half - abs(pair.axes) * pair.other_half;
}

TOPPLE_INLINE float gap_along(const Pair& pair, Vec3 normal) {
  return dot(pair.centre, normal) - dot(abs(normal), pair.half) -
         dot(abs(transpose_times(pair.axes, normal)), pair.other_half);
}

struct EdgeAxis {
  float gap = 0;
  int own = -1;  ///< the axes that the two edges run along; none if negative
  int other = 0;
};

/// The pair of edges with the widest gap, if that beats `to_beat`.
TOPPLE_INLINE EdgeAxis widest_edge_axis(const Pair& pair, float to_beat) {
  // Gaps are compared as signed squares over squared lengths, multiplied out: one root and one division in all.
  float best = to_beat * abs(to_beat);
  float best_scale = 1;
  EdgeAxis axis{to_beat};
  TOPPLE_UNROLL
  for (int j = 0; j < 3; ++j) {
    const Vec3 edge = pair.axes[j];
    // The allowance for rounding keeps nearly parallel edges from ever winning.
    const Vec3 other_reach = mul_add(abs(pair.axes[previous_axis(j)]) + splat(3e-7F), pair.other_half[next_axis(j)],
                                     (abs(pair.axes[next_axis(j)]) + splat(3e-7F)) * pair.other_half[previous_axis(j)]);
    const Vec3 offsets = abs(cross(edge, pair.centre)) - other_reach;
    TOPPLE_UNROLL
    for (int i = 0; i < 3; ++i) {
      const float first = abs(edge[next_axis(i)]);
      const float second = abs(edge[previous_axis(i)]);
      const float gap = offsets[i] - mul_add(pair.half[next_axis(i)], second, pair.half[previous_axis(i)] * first);
      const float scale = mul_add(first, first, second * second);
      if (scale > 1e-8F && gap * abs(gap) * best_scale > best * scale) {
        best = gap * abs(gap);
        best_scale = scale;
        axis = {gap, i, j};
      }
    }
  }
  if (axis.own >= 0) axis.gap /= sqrt(best_scale);
  return axis;
}

/// Names the corners of a face as those of its box: one bit for each axis, set on the positive side.
struct CornerNames {
  std::uint32_t first = 0, u_bit = 0, v_bit = 0;

  TOPPLE_INLINE std::uint32_t operator()(std::uint32_t quarter) const {
    return (first ^ ((quarter & 1) != 0 ? u_bit : 0) ^ ((quarter & 2) != 0 ? v_bit : 0)) | (quarter >> 2 << 3);
  }
};

TOPPLE_INLINE std::uint32_t bit_if(bool condition, int axis) { return condition ? 1U << axis : 0; }

struct FacingFaces {
  FacePair faces;
  CornerNames incident_names;
};

/// The first box's face on `axis`, and the face of the other that looks most nearly against `normal`.
TOPPLE_INLINE FacingFaces facing_faces(const Pair& pair, int axis, Vec3 normal) {
  const Vec3 flip{1, 1, sign(normal[axis])};
  const Vec3 facing = transpose_times(pair.axes, normal);
  const int incident = nearest_axis(facing);
  const Vec3 centre = mul_add(pair.axes[incident], -sign(facing[incident]) * pair.other_half[incident], pair.centre);
  const Vec3 first = axis_last(pair.axes[next_axis(incident)], axis) * flip;
  const Vec3 second = axis_last(pair.axes[previous_axis(incident)], axis) * flip;
  const bool in_order = abs(first.x * second.y) * 1.05F >= abs(first.y * second.x);
  const int u_axis = in_order ? next_axis(incident) : previous_axis(incident);
  const int v_axis = 3 - incident - u_axis;
  const Vec3 u = select(in_order, first, second) * pair.other_half[u_axis];
  const Vec3 v = select(in_order, second, first) * pair.other_half[v_axis];
  const Vec3 half = axis_last(pair.half, axis);
  return {{half.x, half.y, axis_last(centre, axis) * flip - Vec3{0, 0, half.z}, u * sign(u.x), v * sign(v.y)},
          {bit_if(facing[incident] < 0, incident) | bit_if(u.x < 0, u_axis) | bit_if(v.y < 0, v_axis), 1U << u_axis,
           1U << v_axis}};
}

/// Clips to the face, of A or of B, that is nearest to the manifold's normal. Points are named after B's corners.
TOPPLE_INLINE void add_face_points(Manifold& manifold, const Pair& from_a, bool of_b, float margin) {
  const Pair pair = of_b ? swapped(from_a) : from_a;
  const Vec3 normal = of_b ? -transpose_times(from_a.axes, manifold.normal) : manifold.normal;
  const int axis = nearest_axis(normal);
  const float side = sign(normal[axis]);
  const float cosine = abs(normal[axis]);
  const FacingFaces facing = facing_faces(pair, axis, normal);
  const CornerNames names = of_b ? CornerNames{bit_if(side > 0, axis), 1U << next_axis(axis), 1U << previous_axis(axis)}
                                 : facing.incident_names;
  const Patch patch = clip(facing.faces, margin);
  TOPPLE_UNROLL
  for (int i = 0; i < most_points; ++i) {
    if (i >= patch.count) break;
    const Vec3 place = patch.spots[i].place;
    const Vec3 point = axis_restored({place.x, place.y, side * (pair.half[axis] + (of_b ? place.z : 0))}, axis);
    add_point(manifold,
              {of_b ? from_a.axes * point + from_a.centre : point, max(place.z * cosine, manifold.separation),
               names(patch.spots[i].id)},
              margin);
  }
}

/// Adds the point where two edges cross, unless they end before they do.
TOPPLE_INLINE void add_edge_point(Manifold& manifold, const Pair& pair, const EdgeAxis& axis, float margin) {
  const Vec3 own = unit_axis(axis.own);
  const Vec3 other = pair.axes[axis.other];
  const Vec3 own_middle = signs(manifold.normal) * pair.half * (splat(1) - own);
  const Vec3 other_corner = signs(transpose_times(pair.axes, manifold.normal)) * pair.other_half;
  const Vec3 between = pair.centre - pair.axes * (other_corner * (splat(1) - unit_axis(axis.other))) - own_middle;
  const Vec3 slant = other * (splat(1) - own);
  const float along_other = -dot(between, slant) / length_squared(slant);
  const float along_own = mul_add(other[axis.own], along_other, between[axis.own]);
  if (abs(along_own) > pair.half[axis.own] || abs(along_other) > pair.other_half[axis.other]) return;
  const auto id = static_cast<std::uint32_t>(32 + 3 * axis.own + axis.other);
  add_point(manifold, {mul_add(own, along_own, own_middle), axis.gap, id}, margin);
}

struct NearestCorner {
  float distance_squared = huge;
  Vec3 corner;
};

/// Of the other box, to the first.
TOPPLE_INLINE NearestCorner nearest_corner(const Pair& pair) {
  NearestCorner nearest;
  for (int i = 0; i < 8; ++i) {
    const Vec3 sides{FacePair::side(i, 1), FacePair::side(i, 2), FacePair::side(i, 4)};
    const Vec3 corner = pair.axes * (sides * pair.other_half) + pair.centre;
    const float distance_squared = length_squared(corner - nearest_in_box(corner, pair.half));
    if (distance_squared < nearest.distance_squared) nearest = {distance_squared, corner};
  }
  return nearest;
}

/// Where boxes are nearest neither across a face nor where edges cross, a corner is nearest, and its axis is none of
/// the fifteen.
TOPPLE_INLINE void use_nearest_corner(Manifold& manifold, const Pair& pair, float margin) {
  manifold.count = 0;
  const NearestCorner of_b = nearest_corner(pair);
  const NearestCorner of_a = nearest_corner(swapped(pair));
  const Vec3 on_b = of_b.distance_squared <= of_a.distance_squared
                        ? of_b.corner
                        : pair.axes * nearest_in_box(of_a.corner, pair.other_half) + pair.centre;
  const Vec3 on_a = nearest_in_box(on_b, pair.half);
  const Vec3 normal = normalise(on_b - on_a, manifold.normal);
  const float gap = gap_along(pair, normal);
  if (gap > manifold.separation) {
    manifold.normal = normal;
    manifold.separation = gap;
  }
  add_point(manifold, {on_a, max(manifold.separation, dot(on_b - on_a, manifold.normal)), 48}, margin);
}

TOPPLE_INLINE Manifold collide(const Pair& pair, float margin) {
  const Vec3 gaps_a = face_gaps(pair);
  const int axis_a = greatest_axis(gaps_a);
  Manifold manifold{unit_axis(axis_a) * sign(pair.centre[axis_a]), gaps_a[axis_a]};
  if (manifold.separation > margin) return manifold;

  const float bias = 1e-3F * min(least(pair.half), least(pair.other_half));
  const Vec3 gaps_b = face_gaps(swapped(pair));
  const int axis_b = greatest_axis(gaps_b);
  bool of_b = gaps_b[axis_b] > min(manifold.separation + bias, margin);
  if (of_b) {
    manifold.normal = pair.axes[axis_b] * sign(dot(pair.axes[axis_b], pair.centre));
    manifold.separation = gaps_b[axis_b];
    if (manifold.separation > margin) return manifold;
  }

  const EdgeAxis edges = widest_edge_axis(pair, manifold.separation + bias);
  bool has_face = true;
  if (edges.own >= 0) {
    const Vec3 axis = normalise(cross(unit_axis(edges.own), pair.axes[edges.other]));
    manifold.normal = axis * sign(dot(axis, pair.centre));
    manifold.separation = edges.gap;
    if (manifold.separation > margin) return manifold;
    // Edges that cross on nearly level faces still need the whole patch, or a plank would rock from one to the other.
    const float level_a = greatest(abs(axis));
    const float level_b = greatest(abs(transpose_times(pair.axes, axis)));
    of_b = level_b > level_a + 1e-3F;
    has_face = max(level_a, level_b) > 0.98F;
    if (!has_face) add_edge_point(manifold, pair, edges, margin);
  }
  if (has_face) add_face_points(manifold, pair, of_b, margin);
  const bool has_nearest =
      manifold.separation <= 0 ? manifold.count > 0 : deepest_of(manifold) < manifold.separation + 20 * bias;
  if (!has_nearest) use_nearest_corner(manifold, pair, margin);
  return manifold;
}

/// The four corners of the box's lowest face.
TOPPLE_INLINE Manifold collide_with_plane(Vec3 half, const Pose& pose, float margin) {
  const Pair pair{{}, half, pose.position, matrix_of(pose.rotation)};
  Manifold manifold{{0, 1, 0}, gap_along(pair, {0, 1, 0})};
  if (manifold.separation > margin) return manifold;
  const FacingFaces facing = facing_faces(pair, 1, manifold.normal);
  TOPPLE_UNROLL
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Vec3 corner = facing.faces.corner(quarter);
    add_point(manifold, {{corner.y, 0, corner.x}, corner.z, facing.incident_names(quarter)}, margin);
  }
  return manifold;
}

}  // namespace topple::boxes
