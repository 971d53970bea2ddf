#pragma once

#include <cmath>
#include <cstdint>

#include "engine/math/rotation.h"

namespace topple {

/// The linear congruential generator of Numerical Recipes: unlike the standard distributions, the same everywhere.
class SceneRandom {
 public:
  /// Uniform in [-1, 1).
  double next() {
    state_ = 1664525U * state_ + 1013904223U;
    return static_cast<double>(state_ >> 8U) / (1U << 23U) - 1;
  }

  /// Takes four draws.
  Quat rotation() {
    const Position v{next(), next(), next()};
    const double w = next();
    const double size = std::sqrt(v.x * v.x + v.y * v.y + v.z * v.z + w * w);
    return {narrow({v.x / size, v.y / size, v.z / size}), static_cast<float>(w / size)};
  }

 private:
  std::uint32_t state_ = 1;
};

}  // namespace topple
