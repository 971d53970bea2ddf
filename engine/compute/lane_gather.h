// Moves eight records of eight floats between memory and CPU lanes.
#pragma once

#include <bit>

#include "engine/compute/tiles.h"
#include "engine/math/lanes.h"

namespace topple {

template <template <class> class Record>
TOPPLE_INLINE Record<Lanes> gather(Span<Record<float>> records, Span<int> ids, At<Lanes> at) {
  LaneSquare rows;
  TOPPLE_UNROLL
  for (int lane = 0; lane < Lanes::width; ++lane) rows[lane] = std::bit_cast<Lanes>(records[ids[at.index + lane]]);
  return std::bit_cast<Record<Lanes>>(transpose(rows));
}

template <template <class> class Record>
TOPPLE_INLINE void scatter(Span<Record<float>> records, Span<int> ids, At<Lanes> at, LaneMask wanted,
                           const Record<Lanes>& record) {
  const LaneSquare rows = transpose(std::bit_cast<LaneSquare>(record));
  const int lanes = _mm256_movemask_ps(wanted.bits);
  TOPPLE_UNROLL
  for (int lane = 0; lane < Lanes::width; ++lane) {
    if ((lanes >> lane & 1) != 0) records[ids[at.index + lane]] = std::bit_cast<Record<float>>(rows[lane]);
  }
}

}  // namespace topple
