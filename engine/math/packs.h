// For kernels that are written once over a pack: one float on the GPU, and eight lanes on the CPU. This has the float's
// half, and lane_packs.h the other.
#pragma once

#include <type_traits>

#include "engine/compute/launch.h"
#include "engine/math/vector.h"

namespace topple {

struct Lanes;

/// What a kernel works on at once, given its executor's lanes.
template <int lanes>
using Pack = std::conditional_t<lanes == 1, float, Lanes>;

TOPPLE_INLINE bool unless(bool a, bool b) { return a && !b; }

TOPPLE_INLINE float load_pack(At<float> at, Span<float> values) { return values[at.index]; }
TOPPLE_INLINE void store_pack(At<float> at, Span<float> values, float value) { values[at.index] = value; }
TOPPLE_INLINE float lane_of(float pack, int /*lane*/) { return pack; }
TOPPLE_INLINE void set_lane(float& pack, int /*lane*/, float value) { pack = value; }

template <class Fn>
TOPPLE_INLINE void for_each_lane(bool chosen, const Fn& fn) {
  if (chosen) fn(0);
}

template <class T>
TOPPLE_INLINE Vec3 lane_of(const Vector3<T>& pack, int lane) {
  return {lane_of(pack.x, lane), lane_of(pack.y, lane), lane_of(pack.z, lane)};
}

/// The same vector in every lane.
template <class T>
TOPPLE_INLINE Vector3<T> for_all(Vec3 v) {
  return {T(v.x), T(v.y), T(v.z)};
}

/// cos(2 pi turns), within 2e-7.
template <class T>
TOPPLE_INLINE T cos_of_turns(T turns) {
  const T rounder(0x1.8p23F);  // a sum with it has no fraction
  const T x = T(0.25F) - abs(turns - ((turns + rounder) - rounder));
  T series(-15.094643F);  // Taylor's, of sin(2 pi x)
  series = mul_add(series, x * x, T(42.058694F));
  series = mul_add(series, x * x, T(-76.705860F));
  series = mul_add(series, x * x, T(81.605249F));
  series = mul_add(series, x * x, T(-41.341702F));
  return x * mul_add(series, x * x, T(6.2831853F));
}

}  // namespace topple
