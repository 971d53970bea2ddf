// Trigonometry from basic arithmetic only: the C library's last bit differs from one platform to the next.
#pragma once

#include <numbers>

#include "engine/math/scalar.h"

namespace topple {

struct SinCos {
  double sin = 0;
  double cos = 1;
};

/// Within 1e-15 for angles up to a few turns.
TOPPLE_INLINE SinCos sin_cos(double radians) {
  constexpr double quarter_turn = std::numbers::pi / 2;
  const double quarters = floor(radians / quarter_turn + 0.5);
  const double x = radians - quarters * quarter_turn;
  double sine = 1;
  double cosine = 1;
  for (int n = 16; n > 0; n -= 2) {  // Taylor's series, innermost term first
    sine = 1 - sine * x * x / (n * (n + 1));
    cosine = 1 - cosine * x * x / (n * (n - 1));
  }
  sine *= x;
  const double quadrant = quarters - 4 * floor(quarters / 4);
  if (quadrant == 0) return {sine, cosine};
  if (quadrant == 1) return {cosine, -sine};
  return quadrant == 2 ? SinCos{-sine, -cosine} : SinCos{-cosine, sine};
}

/// The angle of (x, y) in [-pi, pi], within 1e-6.
TOPPLE_INLINE float angle_of(float x, float y) {
  const float radius = sqrt(x * x + y * y);
  if (!(radius > 0)) return 0;
  // Halving the angle twice leaves a tangent under 0.42, where the series is short.
  float tangent = y / (radius + abs(x));
  tangent /= 1 + sqrt(1 + tangent * tangent);
  float series = 0;
  TOPPLE_UNROLL
  for (int n = 15; n > 0; n -= 2) series = 1.0F / static_cast<float>(n) - series * tangent * tangent;
  const float angle = 4 * tangent * series;
  return x < 0 ? sign(y) * pi - angle : angle;
}

constexpr double radians(double degrees) { return degrees * (std::numbers::pi / 180); }

}  // namespace topple
