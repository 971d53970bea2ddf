// Clips the face of one box to the face of another, in registers.
//
// A point is named after the quarter of the patch that it is in, not after the edges that cross there. So its name
// survives an edge sliding over a parallel one, and a change in which box lends the reference face.
#pragma once

#include "engine/collision/axes.h"
#include "engine/collision/interval.h"
#include "engine/collision/patch.h"

namespace topple::boxes {

/// The reference face is the rectangle of `half_x` by `half_y` in z = 0, and faces up. The incident face is
/// centre ± u ± v, where u runs more or less along x, and v along y.
struct FacePair {
  float half_x = 0;
  float half_y = 0;
  Vec3 centre, u, v;

  /// Bit 0 of a quarter is set on the side of +x, and bit 1 on the side of +y.
  TOPPLE_INLINE static float side(int quarter, int bit) { return (quarter & bit) != 0 ? 1.0F : -1.0F; }
  TOPPLE_INLINE Vec3 corner(int quarter) const {
    return mul_add(u, side(quarter, 1), mul_add(v, side(quarter, 2), centre));
  }
  TOPPLE_INLINE float narrowest() const { return min(min(half_x, half_y), min(u.x, v.y)); }
};

TOPPLE_INLINE Patch whole_incident_face(const FacePair& faces) {
  return {4, {{{faces.corner(0), 0}, {faces.corner(1), 1}, {faces.corner(2), 2}, {faces.corner(3), 3}}}};
}

/// With parallel edges the overlap is a rectangle: slide each corner along its own face until it is over the other.
TOPPLE_INLINE Patch clip_aligned(const FacePair& faces) {
  if (abs(faces.centre.x) > faces.half_x + faces.u.x || abs(faces.centre.y) > faces.half_y + faces.v.y) return {};
  const Vec3 per_x = faces.u / faces.u.x;
  const Vec3 per_y = faces.v / faces.v.y;
  Patch patch = whole_incident_face(faces);
  TOPPLE_UNROLL
  for (int quarter = 0; quarter < 4; ++quarter) {
    Vec3& place = patch.spots[quarter].place;
    const float slide_x = clamp(place.x, -faces.half_x, faces.half_x) - place.x;
    const float slide_y = clamp(place.y, -faces.half_y, faces.half_y) - place.y;
    place = mul_add(per_x, slide_x, mul_add(per_y, slide_y, place));
  }
  return patch;
}

/// Every corner that the overlap can have: two on each incident edge, and the four of the reference face.
struct Overlap {
  std::array<Vec3, 12> places;  ///< three for each quarter
  unsigned present = 0;

  TOPPLE_INLINE void set(int slot, Vec3 place, bool is_corner, float margin) {
    places[slot] = place;
    present |= is_corner && place.z <= margin ? 1U << slot : 0;
  }
  template <class Visit>
  TOPPLE_INLINE void operator()(const Visit& visit) const {
    TOPPLE_UNROLL
    for (int slot = 0; slot < 12; ++slot) {
      if ((present >> slot & 1) != 0) visit(Spot{places[slot], static_cast<std::uint32_t>(slot / 3)});
    }
  }
};

/// The two incident edges along u (`Bit` 1) or v (2). Corners that are not cut off are left to those along u.
template <int Bit>
TOPPLE_INLINE void add_edges(Overlap& overlap, const FacePair& faces, float margin) {
  const Vec3 along = Bit == 1 ? faces.u : faces.v;
  const float slow_x = slowness(along.x);
  const float slow_y = slowness(along.y);
  TOPPLE_UNROLL
  for (int edge = 0; edge < 2; ++edge) {
    const int quarter = edge * (3 - Bit);
    const Vec3 middle = mul_add(Bit == 1 ? faces.v : faces.u, FacePair::side(edge, 1), faces.centre);
    const Interval over = intersect(within_slab(middle.x, slow_x, faces.half_x),
                                    intersect(within_slab(middle.y, slow_y, faces.half_y), {-1, 1}));
    const bool crosses = !is_empty(over);
    overlap.set(3 * quarter + Bit - 1, mul_add(along, over.low, middle), crosses && (Bit == 1 || over.low > -1),
                margin);
    overlap.set(3 * (quarter + Bit) + Bit - 1, mul_add(along, over.high, middle),
                crosses && (Bit == 1 || over.high < 1), margin);
  }
}

TOPPLE_INLINE void add_reference_corners(Overlap& overlap, const FacePair& faces, float margin) {
  const float per_area = slowness(turn({}, faces.u, faces.v));
  TOPPLE_UNROLL
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Vec3 corner{FacePair::side(quarter, 1) * faces.half_x, FacePair::side(quarter, 2) * faces.half_y, 0};
    const float along_u = turn({}, corner - faces.centre, faces.v) * per_area;
    const float along_v = turn({}, faces.u, corner - faces.centre) * per_area;
    const float height = mul_add(faces.u.z, along_u, mul_add(faces.v.z, along_v, faces.centre.z));
    overlap.set(3 * quarter + 2, {corner.x, corner.y, height}, max(abs(along_u), abs(along_v)) <= 1, margin);
  }
}

TOPPLE_INLINE Patch clip_turned(const FacePair& faces, float margin) {
  Overlap overlap;
  add_edges<1>(overlap, faces, margin);
  add_edges<2>(overlap, faces, margin);
  add_reference_corners(overlap, faces, margin);
  Patch patch = reduce_patch(overlap, 1e-3F * faces.narrowest());
  // Two points in one quarter need different names.
  TOPPLE_UNROLL
  for (int later = 1; later < most_points; ++later) {
    TOPPLE_UNROLL
    for (int earlier = 0; earlier < later; ++earlier) {
      if (patch.spots[later].id == patch.spots[earlier].id) patch.spots[later].id += 4;
    }
  }
  return patch;
}

/// The two low bits of each id are its quarter. Some spots may be beyond the margin.
TOPPLE_INLINE Patch clip(const FacePair& faces, float margin) {
  const Vec3 reach = abs(faces.centre) + abs(faces.u) + abs(faces.v);
  if (reach.x <= faces.half_x && reach.y <= faces.half_y) return whole_incident_face(faces);
  if (max(abs(faces.u.y), abs(faces.v.x)) < 4e-3F * faces.narrowest()) return clip_aligned(faces);
  return clip_turned(faces, margin);
}

}  // namespace topple::boxes
