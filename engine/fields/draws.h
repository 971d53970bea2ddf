#pragma once

#include "engine/math/hashes.h"
#include "engine/math/packs.h"

namespace topple {

/// Random numbers that depend only on whose they are, so that any thread can make any particle.
class Draws {
 public:
  TOPPLE_INLINE Draws(int family, std::int64_t member)
      : state_(scramble_wide(static_cast<Word64>(family) << 44 ^ static_cast<Word64>(member))) {}

  /// From 0 up to 1.
  TOPPLE_INLINE float next() { return static_cast<float>(step() >> 40) * 0x1p-24F; }
  TOPPLE_INLINE double between(double low, double high) {
    return low + (high - low) * (static_cast<double>(step() >> 11) * 0x1p-53);
  }

  /// A unit vector at right angles to the unit vector `axis`.
  TOPPLE_INLINE Vec3 across(Vec3 axis) {
    const float turns = next();
    const Vec3 side = perpendicular(axis);
    return mul_add(side, cos_of_turns(turns), cross(axis, side) * cos_of_turns(turns - 0.25F));
  }

  /// Evenly over the directions whose cosine with `axis` is within `opening` of 1. An opening of 2 takes in all.
  TOPPLE_INLINE Vec3 direction(Vec3 axis = {0, 1, 0}, float opening = 2) {
    const float drop = opening * next();
    return mul_add(across(axis), sqrt(drop * (2 - drop)), axis * (1 - drop));
  }

 private:
  TOPPLE_INLINE Word64 step() { return scramble_wide(state_ += 0x9E3779B97F4A7C15); }

  Word64 state_;
};

}  // namespace topple
