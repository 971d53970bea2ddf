// Random pairs at a chosen distance, and how far a manifold is from the truth about them.
#pragma once

#include <algorithm>

#include "tests/engine/collision/specimen.h"

namespace topple::specimens {

struct Trial {
  Specimen a, b;
  Pose pose;
  float size = 0;  ///< the smaller inner radius
  float margin = 0;
};

/// From an 8 mm toy to a 10 m slab, with one pair in five a hundred to one apart. `gap` and `margin` are in sizes.
inline Trial random_trial(Workshop& shop, Kind a, Kind b, float gap, float margin) {
  const float scale = std::pow(10.0F, shop.between(-1.5F, 1));
  const float aspect = shop.between(0, 1) < 0.5F ? 2.0F : 15.0F;
  const float larger = shop.between(0, 1);
  Trial trial{shop.make(a, larger < 0.1F ? 100 * scale : scale, aspect),
              shop.make(b, larger > 0.9F ? 100 * scale : scale, aspect)};
  trial.size = min(trial.a.inner_radius, trial.b.inner_radius);
  trial.margin = margin * trial.size;
  Vec3 direction = shop.direction();
  if (shop.between(0, 1) < 0.2F) direction = unit_axis(nearest_axis(direction));
  if (a == Kind::plane) direction = {0, 1, 0};
  trial.pose = {direction * (2 * (trial.a.outer_radius + trial.b.outer_radius)), shop.rotation()};
  // Closes in along the line, and at the end along the normal.
  for (int step = 0; step < 12; ++step) {
    const Manifold seen = shop.collide(trial.a, trial.b, trial.pose, huge / 4);
    const float closing = max(dot(seen.normal, direction), 0.2F);
    trial.pose.position -= step < 11 ? direction * ((seen.separation - max(gap, 0.02F) * trial.size) / closing)
                                     : seen.normal * (seen.separation - gap * trial.size);
  }
  return trial;
}

/// In sizes, beyond what the rounding of the pair's coordinates explains.
struct Errors {
  double gap = 0;      ///< of the separation from the true gap along the normal
  double axis = 0;     ///< of the separation from the widest gap
  double deepest = 0;  ///< of the deepest point from the widest gap, or of the margin if there is no point
  double surface = 0;  ///< of the furthest point from a surface that it should be on
};

inline Errors errors_of(const Trial& trial, const Manifold& manifold) {
  const double rounding = 1e-6 * (trial.a.outer_radius + trial.b.outer_radius + length(trial.pose.position));
  const auto in_sizes = [&](double error) { return std::max(std::abs(error) - rounding, 0.0) / trial.size; };
  const double widest = widest_gap(trial.a, trial.b, trial.pose, manifold.normal).gap;
  Errors errors{in_sizes(manifold.separation - gap_along(trial.a, trial.b, trial.pose, manifold.normal))};
  if (widest <= trial.margin) errors.axis = in_sizes(widest - manifold.separation);
  double deepest = trial.margin;
  for (int i = 0; i < manifold.count; ++i) {
    const ManifoldPoint& point = manifold.points[i];
    const Vec3 on_b = inverse(trial.pose) * mul_add(manifold.normal, point.separation, point.position);
    // The higher end of a tilted capsule is a point of the ball at that end, and so inside the capsule.
    const double off_b = std::max(trial.b.height(widen(on_b)), trial.b.kind == Kind::capsule ? 0.0 : -huge);
    // Points share one normal, so the further apart their ends are, the further those may be from their own.
    const double slant = 0.32 * std::abs(point.separation) / trial.size;
    errors.surface =
        std::max({errors.surface, in_sizes(trial.a.height(widen(point.position))) - slant, in_sizes(off_b) - slant});
    deepest = std::min<double>(deepest, point.separation);
  }
  errors.deepest = in_sizes(deepest - std::min<double>(widest, trial.margin));
  return errors;
}

}  // namespace topple::specimens
