// Scalar functions that give the same bits on every processor. Simulation code calls no others.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

#include "engine/compute/portable.h"

namespace topple {

inline constexpr float pi = 3.14159265F;
inline constexpr float huge = std::numeric_limits<float>::max();

// Unlike fminf and fmaxf, these pin down which operand wins for NaN and for zeros of either sign.
TOPPLE_INLINE float min(float a, float b) { return a < b ? a : b; }
TOPPLE_INLINE float max(float a, float b) { return a > b ? a : b; }
TOPPLE_INLINE int min(int a, int b) { return a < b ? a : b; }
TOPPLE_INLINE int max(int a, int b) { return a > b ? a : b; }

TOPPLE_INLINE float abs(float x) { return fabsf(x); }
TOPPLE_INLINE float sqrt(float x) { return sqrtf(x); }
/// a * b + c, rounded once. The compilers never fuse by themselves.
TOPPLE_INLINE float mul_add(float a, float b, float c) { return fmaf(a, b, c); }
TOPPLE_INLINE float select(bool condition, float yes, float no) { return condition ? yes : no; }
TOPPLE_INLINE bool any(bool condition) { return condition; }
TOPPLE_INLINE bool is_finite(float x) { return abs(x) <= huge; }

/// NaN becomes `low`, so the result is safe to convert to an integer.
template <class T>
TOPPLE_INLINE T clamp(T x, T low, T high) {
  return min(max(x, low), high);
}

template <class T>
TOPPLE_INLINE T square(T x) {
  return x * x;
}

/// -1 or 1, never 0.
template <class T>
TOPPLE_INLINE T sign(T x) {
  return select(x < T(0), T(-1), T(1));
}

/// 1 / x for a positive x, and 0 for anything else.
template <class T>
TOPPLE_INLINE T inverse_or_zero(T x) {
  return select(x > T(1e-37F), T(1) / x, T(0));
}

}  // namespace topple
