// Finds the axis along which two convex solids are furthest apart, or overlap least.
//
// Every direction that is tried is measured exactly, and the best is kept. So however rounding ends a search, its
// answer is a true gap along a true axis.
#pragma once

#include "engine/collision/polytope.h"
#include "engine/collision/simplex.h"
#include "engine/collision/solids.h"

namespace topple::general {

template <class A>
class AxisSearch {
 public:
  TOPPLE_INLINE AxisSearch(A& a, Piece& b)
      : a_(a), b_(b), size_(min(a.inner_radius(), b.inner_radius())), noise_(2e-7F * (a.reach() + b.reach())) {}

  /// From A to B.
  TOPPLE_INLINE Vec3 normal() const { return normal_; }
  TOPPLE_INLINE float gap() const { return core_gap_ - b_.rounding(); }
  /// What tolerances are relative to, and the rounding error of a length.
  TOPPLE_INLINE float size() const { return size_; }
  TOPPLE_INLINE float noise() const { return noise_; }

  TOPPLE_INLINE float gap_along(Vec3 direction) { return dot(measure(direction).offset, direction) - b_.rounding(); }

  /// Starts from the unit vector `guess`, and stops as soon as the gap is seen to be over the margin.
  TOPPLE_OUTLINE void run(Vec3 guess, float margin) {
    Simplex simplex(measure(guess));
    for (int step = 0; step < most_steps && gap() <= margin; ++step) {
      const float distance = length(simplex.nearest().offset);
      if (distance <= tolerance()) break;
      const Difference next = measure(simplex.nearest().offset / distance);
      if (distance - core_gap_ <= tolerance()) return;
      if (!simplex.add(next)) break;
    }
    if (core_gap_ <= tolerance() && gap() <= margin) find_way_out(simplex);
  }

  /// The search is only near the answer where a surface is curved or the gap is tiny. The features that it has found
  /// have exact axes of their own: take one that is as good, and a face's even if it is a little worse.
  TOPPLE_OUTLINE void sharpen(const Feature& of_a, const Feature& of_b) {
    const float face_bias = b_.is_sphere() ? noise_ : mul_add(size_, 2e-4F, noise_);
    if (adopt(of_a.normal, face_bias) || adopt(-of_b.normal, face_bias)) return;
    const Vec3 edge_a = normalise(of_a.tail.place - of_a.tip.place, {});
    const Vec3 edge_b = normalise(of_b.tail.place - of_b.tip.place, {});
    const Vec3 between = of_b.anchor - of_a.anchor;
    // Of equals the last is kept, and a mesh needs a normal that is square to its edge.
    for (int i = 0; i < 3; ++i) {
      const Vec3 axis = normalise(i == 2 ? cross(edge_a, edge_b) : across(between, i == 1 ? edge_a : edge_b), {});
      adopt(axis * sign(dot(axis, normal_)), noise_);
    }
  }

  /// The point of A that is nearest to B. An overlapping B is first lifted clear along the normal.
  TOPPLE_OUTLINE Vec3 nearest_on_a() {
    const Vec3 lift = normal_ * max(0.0F, mul_add(size_, 0.01F, 10 * noise_) - core_gap_);
    const auto lifted = [&](Vec3 direction) {
      const Difference point = difference(direction);
      return Difference{point.offset + lift, point.on_a};
    };
    Simplex simplex(lifted(normal_));
    for (int step = 0; step < most_steps && !simplex.encloses_origin(); ++step) {
      const Vec3 direction = normalise(simplex.nearest().offset);
      const Difference next = lifted(direction);
      if (dot(simplex.nearest().offset - next.offset, direction) <= tolerance() || !simplex.add(next)) break;
    }
    return simplex.nearest().on_a;
  }

 private:
  static constexpr int most_steps = 32;

  TOPPLE_INLINE float tolerance() const { return mul_add(size_, 2e-5F, noise_); }

  /// The difference that is least along `direction`.
  TOPPLE_OUTLINE Difference difference(Vec3 direction) {
    const Vec3 on_a = a_.support(direction);
    return {b_.support(-direction) - on_a, on_a};
  }

  TOPPLE_INLINE Difference measure(Vec3 direction) {
    const Difference point = difference(direction);
    const float gap = dot(point.offset, direction);
    if (gap > core_gap_) {
      core_gap_ = gap;
      normal_ = direction;
    }
    return point;
  }

  TOPPLE_INLINE bool adopt(Vec3 direction, float bias) {
    if (dot(direction, normal_) < 0.9F) return false;
    const float gap = dot(difference(direction).offset, direction);
    if (gap < core_gap_ - bias) return false;
    core_gap_ = gap;
    normal_ = direction;
    return true;
  }

  /// The difference that is furthest from `point`, one way or the other along `direction`.
  TOPPLE_INLINE Vec3 furthest_from(Vec3 point, Vec3 direction) {
    const Vec3 low = measure(direction).offset;
    const Vec3 high = measure(-direction).offset;
    return dot(point - low, direction) > dot(high - point, direction) ? low : high;
  }

  TOPPLE_OUTLINE void find_way_out(const Simplex& simplex) {
    std::array<Vec3, 4> corners{simplex.corner(0), simplex.corner(1), simplex.corner(2), simplex.corner(3)};
    // Solids that only just touch leave less than a tetrahedron.
    for (int count = simplex.count(); count < 4; ++count) {
      Vec3 direction = normal_;
      if (count == 2) direction = perpendicular(normalise(corners[1] - corners[0]));
      if (count == 3) direction = normalise(area_vector(corners[0], corners[1], corners[2]));
      corners[count] = furthest_from(corners[0], direction);
      if (abs(dot(corners[count] - corners[0], direction)) <= noise_) return;
    }
    Polytope polytope(corners);
    for (int step = 0; step < Polytope::most_vertices; ++step) {
      const Polytope::Face face = polytope.nearest_face();
      if (face.distance == huge) return;
      const Vec3 point = measure(-face.normal()).offset;
      if (-core_gap_ - face.distance <= tolerance() || !polytope.expand(point, noise_ / 2)) return;
    }
  }

  A& a_;
  Piece& b_;
  float size_;
  float noise_;
  Vec3 normal_{0, 1, 0};
  float core_gap_ = -huge;
};

}  // namespace topple::general
