// The functions of packs.h, for eight CPU lanes.
#pragma once

#include "engine/math/lanes.h"
#include "engine/math/packs.h"

namespace topple {

inline LaneMask unless(LaneMask a, LaneMask b) { return {_mm256_andnot_ps(b.bits, a.bits)}; }

inline Lanes load_pack(At<Lanes> at, Span<float> values) { return _mm256_loadu_ps(&values[at.index]); }
inline void store_pack(At<Lanes> at, Span<float> values, Lanes value) { _mm256_storeu_ps(&values[at.index], value.v); }
inline float lane_of(Lanes pack, int lane) { return pack.v[lane]; }
inline void set_lane(Lanes& pack, int lane, float value) { pack.v[lane] = value; }

template <class Fn>
TOPPLE_INLINE void for_each_lane(LaneMask chosen, const Fn& fn) {
  for (auto lanes = static_cast<unsigned>(_mm256_movemask_ps(chosen.bits)); lanes != 0; lanes &= lanes - 1)
    fn(lowest_bit(lanes));
}

}  // namespace topple
