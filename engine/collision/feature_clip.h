// Finds where two features overlap, seen along the normal, and how far apart they are there.
#pragma once

#include "engine/collision/interval.h"
#include "engine/collision/patch.h"
#include "engine/collision/solids.h"

namespace topple::general {

/// Gathers any number of points in a fixed space, by reducing them whenever it fills.
class PointGatherer {
 public:
  /// `axis` gives the normal and the least separation.
  TOPPLE_INLINE PointGatherer(const Manifold& axis, float margin, float resolution)
      : normal_(axis.normal), separation_(axis.separation), margin_(margin), resolution_(resolution) {}

  TOPPLE_INLINE Vec3 normal() const { return normal_; }
  TOPPLE_INLINE float resolution() const { return resolution_; }
  /// Of the points so far; `huge` with none.
  TOPPLE_INLINE float deepest() const { return deepest_; }

  TOPPLE_OUTLINE void add(const ManifoldPoint& point) {
    if (!(point.separation <= margin_)) return;
    if (count_ == capacity) {
      const Manifold kept = manifold();
      for (count_ = 0; count_ < kept.count; ++count_) points_[count_] = kept.points[count_];
    }
    points_[count_++] = {point.position, max(point.separation, separation_), point.id};
    deepest_ = min(deepest_, point.separation);
  }

  TOPPLE_OUTLINE Manifold manifold() const {
    // Unlike `perpendicular`, this basis does not flip at any normal that a scene is likely to have.
    const Vec3 right = normalise(cross(normal_, {0.31F, 0.57F, 0.76F}), perpendicular(normal_));
    const Vec3 up = cross(normal_, right);
    const auto each = [&](const auto& visit) {
      for (int i = 0; i < count_; ++i) {
        const Vec3 offset = points_[i].position - points_[0].position;
        visit(Spot{{dot(offset, right), dot(offset, up), points_[i].separation}, static_cast<std::uint32_t>(i)});
      }
    };
    const Patch patch = reduce_patch(each, resolution_);
    Manifold result{normal_, separation_, patch.count};
    for (int i = 0; i < patch.count; ++i) result.points[i] = points_[patch.spots[i].id];
    return result;
  }

 private:
  static constexpr int capacity = 12;

  Vec3 normal_;
  float separation_;
  float margin_;
  float resolution_;
  float deepest_ = huge;
  int count_ = 0;
  std::array<ManifoldPoint, capacity> points_;
};

/// A point is one of a solid's corners, or is where the edge from that corner enters or leaves the other's face.
enum class PointKind : std::uint8_t { corner, entry, exit, other };

template <class Solid>
struct Side {
  const Solid& solid;
  Feature feature;
  bool is_b = false;

  TOPPLE_INLINE Corner corner(int index) const { return solid.corner(feature, index); }
  TOPPLE_INLINE bool is_disc() const { return feature.disc_radius > 0; }
  /// The cosine between its face and the direction of the other side.
  TOPPLE_INLINE float levelness(Vec3 normal) const { return dot(feature.normal, is_b ? -normal : normal); }
  TOPPLE_INLINE std::uint32_t id(int name, PointKind kind) const {
    return static_cast<std::uint32_t>(name) << 3 | (is_b ? 4U : 0U) | static_cast<std::uint32_t>(kind);
  }
  /// How far along `normal` its face's plane is from a point.
  TOPPLE_INLINE float distance_from(Vec3 point, Vec3 normal) const {
    return dot(feature.tip.place - point, feature.normal) / dot(normal, feature.normal);
  }

  /// The part of the segment from `start` to `end` that is over its face, once that has grown by `growth`.
  TOPPLE_OUTLINE Interval cover(Vec3 start, Vec3 end, Vec3 normal, float growth) const {
    Interval range{0, 1};
    if (is_disc()) {
      const Vec3 from = mul_add(normal, distance_from(start, normal), start);
      const Vec3 to = mul_add(normal, distance_from(end, normal), end);
      return intersect(range, within_ball(from - feature.disc_centre, to - from, feature.disc_radius + growth));
    }
    Vec3 from = corner(feature.corner_count - 1).place;
    for (int i = 0; i < feature.corner_count && !is_empty(range); ++i) {
      const Vec3 to = corner(i).place;
      const Vec3 outward = cross(to - from, is_b ? -normal : normal);
      const float outside = mul_add(length(outward), -growth, dot(start - from, outward));
      const float rate = dot(end - start, outward);
      if (max(outside, outside + rate) > 0) range = intersect(range, below_zero(outside, rate));
      from = to;
    }
    return range;
  }

  /// Adds the gap between its face and a point of the other side.
  TOPPLE_INLINE void meet(PointGatherer& points, Vec3 point, std::uint32_t point_id) const {
    const float distance = distance_from(point, points.normal());
    points.add({is_b ? point : mul_add(points.normal(), distance, point), is_b ? distance : -distance, point_id});
  }
};

/// Adds those of `own`'s corners that are over `face`, and returns how many they are.
template <class Own, class Face>
TOPPLE_OUTLINE int add_corners(PointGatherer& points, const Own& own, const Face& face, float growth) {
  int count = 0;
  for (int i = 0; i < own.feature.corner_count; ++i) {
    const Corner corner = own.corner(i);
    if (is_empty(face.cover(corner.place, corner.place, points.normal(), growth))) continue;
    face.meet(points, corner.place, own.id(corner.name, PointKind::corner));
    ++count;
  }
  return count;
}

/// Adds the ends of what is over `face` of each of `own`'s edges. True if that is all of them.
template <class Own, class Face>
TOPPLE_OUTLINE bool add_edges(PointGatherer& points, const Own& own, const Face& face) {
  const int count = own.feature.corner_count;
  bool is_whole = true;
  Corner to = own.corner(count - 1);
  for (int i = 0; i < count; ++i) {
    const Corner from = to;
    to = own.corner(i);
    const Interval over = face.cover(from.place, to.place, points.normal(), points.resolution());
    is_whole = is_whole && over.low == 0 && over.high == 1;
    if (is_empty(over)) continue;
    const Vec3 edge = to.place - from.place;
    // A segment is walked there and back, so its two entries are its two ends, whose names do not depend on the cut.
    const PointKind kind = over.low > 0 && count > 2 ? PointKind::entry : PointKind::corner;
    face.meet(points, mul_add(edge, over.low, from.place), own.id(from.name, kind));
    if (over.high < 1 && count > 2) {
      face.meet(points, mul_add(edge, over.high, from.place), own.id(from.name, PointKind::exit));
    }
  }
  return is_whole;
}

/// Adds the two points where the rims of two discs cross.
template <class Own, class Face>
TOPPLE_OUTLINE void add_rim_crossings(PointGatherer& points, const Own& own, const Face& face) {
  const Vec3 centre = own.feature.disc_centre;
  const Vec3 other = face.feature.disc_centre;
  const Vec3 between = mul_add(points.normal(), own.distance_from(other, points.normal()), other) - centre;
  const float distance = length(between);
  if (distance <= points.resolution()) return;
  const float along = (distance + (square(own.feature.disc_radius) - square(face.feature.disc_radius)) / distance) / 2;
  const float half_chord_squared = square(own.feature.disc_radius) - square(along);
  if (half_chord_squared <= 0) return;
  const Vec3 middle = mul_add(between, along / distance, centre);
  const Vec3 half_chord = cross(between, own.feature.normal) * (sqrt(half_chord_squared) / distance);
  // Seen at a slant the rims are ellipses, so the chord may need trimming.
  const Interval over = face.cover(middle - half_chord, middle + half_chord, points.normal(), points.resolution());
  if (is_empty(over)) return;
  face.meet(points, mul_add(half_chord, 2 * over.low - 1, middle), own.id(0, PointKind::entry));
  face.meet(points, mul_add(half_chord, 2 * over.high - 1, middle), own.id(0, PointKind::exit));
}

/// The reference face grows a little and the incident one shrinks, so that where their edges coincide, the points are
/// always the incident one's.
template <class Reference, class Incident>
TOPPLE_OUTLINE void clip_to_face(PointGatherer& points, const Reference& reference, const Incident& incident) {
  const float growth = points.resolution();
  if (!incident.is_disc()) {
    if (add_edges(points, incident, reference)) return;
    if (incident.levelness(points.normal()) > 0.2F) add_corners(points, reference, incident, -growth);
    return;
  }
  const int covered = add_corners(points, incident, reference, growth);
  if (!reference.is_disc()) {
    add_edges(points, reference, incident);
  } else if (covered < incident.feature.corner_count) {
    add_corners(points, reference, incident, -growth);
    add_rim_crossings(points, incident, reference);
  }
}

/// Two edges meet at both ends of the stretch on which they are within `width` if they run together, or else where
/// they cross.
template <class SideA, class SideB>
TOPPLE_OUTLINE void clip_edges(PointGatherer& points, const SideA& a, const SideB& b, float width) {
  const Vec3 normal = points.normal();
  const Vec3 edge_a = a.feature.tail.place - a.feature.tip.place;
  const Vec3 edge_b = b.feature.tail.place - b.feature.tip.place;
  const Vec3 flat_a = across(edge_a, normal);
  if (length_squared(flat_a) <= 0.01F * length_squared(edge_a)) return;
  const Vec3 along = flat_a / length_squared(flat_a);
  const Vec3 sideways = normalise(cross(normal, flat_a));
  const Vec3 start = b.feature.tip.place - a.feature.tip.place;
  const float drift = dot(edge_b, sideways);
  const bool run_together = square(drift) < 0.01F * length_squared(across(edge_b, normal));
  const Interval over =
      intersect(within_slab(dot(start, sideways), slowness(drift), run_together ? width : 0),
                intersect(within_slab(dot(start, along) - 0.5F, slowness(dot(edge_b, along)), 0.5F), {0, 1}));
  if (is_empty(over)) return;
  for (int end = 0; end < (run_together ? 2 : 1); ++end) {
    const Vec3 on_b = mul_add(edge_b, end == 0 ? over.low : over.high, start);
    const Vec3 on_a = edge_a * dot(on_b, along);
    const int name = end == 0 ? b.feature.tip.name : b.feature.tail.name;
    points.add({a.feature.tip.place + on_a, dot(on_b - on_a, normal),
                run_together ? b.id(name, PointKind::corner) : b.id(0, PointKind::other)});
  }
}

template <class SideA, class SideB>
TOPPLE_INLINE void clip_features(PointGatherer& points, const SideA& a, const SideB& b, float size) {
  const float level_a = a.levelness(points.normal());
  const float level_b = b.levelness(points.normal());
  if (max(level_a, level_b) < 0.75F) {
    clip_edges(points, a, b, 0.05F * size);
  } else if (level_a > level_b - 1e-3F) {
    clip_to_face(points, a, b);
  } else {
    clip_to_face(points, b, a);
  }
}

}  // namespace topple::general
