// How the GPU's threads work together, and in what numbers.
#pragma once

#include <cooperative_groups.h>

#include "engine/compute/launch.h"

namespace topple {

inline constexpr int item_block = 128;
inline constexpr int group_block = 128;
inline constexpr int grid_block = 256;

/// One block syncs far faster than two, so it gets up to a few items for each thread.
inline int together_blocks(int width, int resident) {
  return width <= 2 * grid_block ? 1 : min(divide_up(width, grid_block), resident);
}

/// A thread block, or all the blocks of a cooperative launch.
template <bool whole_grid>
struct CudaTeam {
  template <class Fn>
  TOPPLE_INLINE void for_each(int begin, int end, const Fn& fn) const {
#ifdef __CUDA_ARCH__
    // Consecutive warps go to different blocks, so that a short loop is spread over all the multiprocessors.
    const unsigned rank =
        whole_grid ? (threadIdx.x / 32 * gridDim.x + blockIdx.x) * 32 + threadIdx.x % 32 : threadIdx.x;
    const int size = static_cast<int>(whole_grid ? gridDim.x * blockDim.x : blockDim.x);
#pragma unroll 1
    for (int i = begin + static_cast<int>(rank); i < end; i += size) fn(i);
#endif
  }

  template <class Fn>
  TOPPLE_INLINE void for_packs(int begin, int end, const Fn& fn) const {
    for_each(begin, end, [&](int i) { fn(At<float>{i}); });
  }

  TOPPLE_INLINE void sync() const {
#ifdef __CUDA_ARCH__
    if (whole_grid && gridDim.x > 1) {
      cooperative_groups::this_grid().sync();
    } else {
      __syncthreads();
    }
#endif
  }
};

}  // namespace topple
