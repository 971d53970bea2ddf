// The part of a line that is left after planes and circles have cut it.
#pragma once

#include "engine/math/vector.h"

namespace topple {

struct Interval {
  float low = -huge;
  float high = huge;
};

inline constexpr Interval no_interval{huge, -huge};

TOPPLE_INLINE bool is_empty(Interval range) { return !(range.low <= range.high); }
TOPPLE_INLINE Interval intersect(Interval a, Interval b) { return {max(a.low, b.low), min(a.high, b.high)}; }

/// Where start + t * rate is at most 0.
TOPPLE_INLINE Interval below_zero(float start, float rate) {
  if (abs(rate) < 1e-20F) return start <= 0 ? Interval{} : no_interval;
  const float crossing = -start / rate;
  return rate > 0 ? Interval{-huge, crossing} : Interval{crossing, huge};
}

/// 1 / rate, but finite.
TOPPLE_INLINE float slowness(float rate) { return 1 / (abs(rate) < 1e-20F ? 1e-20F : rate); }

/// Where start + t * rate is within `half` of 0, given the rate's `slowness`.
TOPPLE_INLINE Interval within_slab(float start, float slowness, float half) {
  const float first = (-half - start) * slowness;
  const float second = (half - start) * slowness;
  return {min(first, second), max(first, second)};
}

/// Where start + t * rate is within `radius` of the origin.
TOPPLE_INLINE Interval within_ball(Vec3 start, Vec3 rate, float radius) {
  const float inverse = inverse_or_zero(length_squared(rate));
  // Working from the nearest point, not from the discriminant, keeps a small, far ball accurate.
  const float nearest = -dot(start, rate) * inverse;
  const float spare = square(radius) - length_squared(mul_add(rate, nearest, start));
  if (spare < 0) return no_interval;
  if (inverse == 0) return {};
  const float reach = sqrt(spare * inverse);
  return {nearest - reach, nearest + reach};
}

}  // namespace topple
