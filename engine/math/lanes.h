// Eight floats that the CPU works on at once. Each lane gets the very bits that the scalar functions give.
#pragma once

#include <immintrin.h>

#include <array>

#include "engine/math/scalar.h"

namespace topple {

struct LaneMask {
  __m256 bits;

  friend LaneMask operator&&(LaneMask a, LaneMask b) { return {_mm256_and_ps(a.bits, b.bits)}; }
  friend bool any(LaneMask a) { return _mm256_movemask_ps(a.bits) != 0; }
};

struct Lanes {
  static constexpr int width = 8;
  __m256 v;

  Lanes() = default;
  Lanes(__m256 values) : v(values) {}
  Lanes(float value) : v(_mm256_set1_ps(value)) {}

  friend Lanes operator+(Lanes a, Lanes b) { return a.v + b.v; }
  friend Lanes operator-(Lanes a, Lanes b) { return a.v - b.v; }
  friend Lanes operator*(Lanes a, Lanes b) { return a.v * b.v; }
  friend Lanes operator/(Lanes a, Lanes b) { return a.v / b.v; }
  friend Lanes operator-(Lanes a) { return -a.v; }
  friend LaneMask operator<(Lanes a, Lanes b) { return {_mm256_cmp_ps(a.v, b.v, _CMP_LT_OQ)}; }
  friend LaneMask operator>(Lanes a, Lanes b) { return b < a; }

  friend Lanes min(Lanes a, Lanes b) { return _mm256_min_ps(a.v, b.v); }
  friend Lanes max(Lanes a, Lanes b) { return _mm256_max_ps(a.v, b.v); }
  friend Lanes abs(Lanes a) { return _mm256_andnot_ps(_mm256_set1_ps(-0.0F), a.v); }
  friend Lanes sqrt(Lanes a) { return _mm256_sqrt_ps(a.v); }
  friend Lanes mul_add(Lanes a, Lanes b, Lanes c) { return _mm256_fmadd_ps(a.v, b.v, c.v); }
  friend Lanes select(LaneMask condition, Lanes yes, Lanes no) { return _mm256_blendv_ps(no.v, yes.v, condition.bits); }
};

using LaneSquare = std::array<Lanes, Lanes::width>;

TOPPLE_INLINE LaneSquare transpose(const LaneSquare& rows) {
  LaneSquare pairs;
  LaneSquare quads;
  LaneSquare columns;
  TOPPLE_UNROLL
  for (int i = 0; i < 8; i += 2) {
    pairs[i] = _mm256_unpacklo_ps(rows[i].v, rows[i + 1].v);
    pairs[i + 1] = _mm256_unpackhi_ps(rows[i].v, rows[i + 1].v);
  }
  TOPPLE_UNROLL
  for (int i = 0; i < 4; ++i) {
    const int from = i / 2 * 4 + i % 2;
    quads[2 * i] = _mm256_shuffle_ps(pairs[from].v, pairs[from + 2].v, 0x44);
    quads[2 * i + 1] = _mm256_shuffle_ps(pairs[from].v, pairs[from + 2].v, 0xEE);
  }
  TOPPLE_UNROLL
  for (int i = 0; i < 4; ++i) {
    columns[i] = _mm256_permute2f128_ps(quads[i].v, quads[i + 4].v, 0x20);
    columns[i + 4] = _mm256_permute2f128_ps(quads[i].v, quads[i + 4].v, 0x31);
  }
  return columns;
}

}  // namespace topple
