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

/// One thread's share of some items that are dealt round a team.
struct DealtItems {
  int next = 0;
  int stride = 0;

  /// Takes those of its items that come before `end`.
  template <class Fn>
  TOPPLE_INLINE void up_to(int end, const Fn& fn) {
#ifdef __CUDA_ARCH__
#pragma unroll 1
    for (; next < end; next += stride) fn(next);
#endif
  }
};

/// What teams have in common. `Team` gives the number of its blocks, and this block's place among them.
template <class Team>
struct CudaTeam {
  static constexpr bool can_relay = false;

  template <class Fn>
  TOPPLE_INLINE void for_each(int begin, int end, const Fn& fn) const {
    DealtItems{begin + rank(), size()}.up_to(end, fn);
  }

  /// Starts with the threads that for_each reaches last, so that two short loops run side by side.
  template <class Fn>
  TOPPLE_INLINE void for_each_from_last(int begin, int end, const Fn& fn) const {
    deal_from_last(begin).up_to(end, fn);
  }

  template <class Fn>
  TOPPLE_INLINE void for_packs(int begin, int end, const Fn& fn) const {
    for_each(begin, end, [&](int i) { fn(At<float>{i}); });
  }

  /// Each warp gets whole tiles.
  [[nodiscard]] TOPPLE_INLINE DealtItems deal(int begin) const {
    const int first = begin / 32 * 32 + rank();
    return {first < begin ? first + size() : first, size()};
  }
  [[nodiscard]] TOPPLE_INLINE DealtItems deal_from_last(int begin) const {
    return {begin + size() - 1 - rank(), size()};
  }

 private:
  friend Team;
  CudaTeam() = default;

  /// Consecutive warps go to different blocks, so that a short loop is spread over all the multiprocessors.
  [[nodiscard]] TOPPLE_INLINE int rank() const {
#ifdef __CUDA_ARCH__
    const auto& team = static_cast<const Team&>(*this);
    return static_cast<int>((threadIdx.x / 32 * team.blocks() + team.block()) * 32 + threadIdx.x % 32);
#else
    return 0;
#endif
  }

  [[nodiscard]] TOPPLE_INLINE int size() const {
#ifdef __CUDA_ARCH__
    return static_cast<int>(static_cast<const Team&>(*this).blocks() * blockDim.x);
#else
    return 0;
#endif
  }
};

struct BlockTeam : CudaTeam<BlockTeam> {
  BlockTeam() = default;
  __device__ static unsigned blocks() { return 1; }
  __device__ static unsigned block() { return 0; }

  TOPPLE_INLINE static void sync() {
#ifdef __CUDA_ARCH__
    __syncthreads();
#endif
  }
};

/// All the blocks of a cooperative launch.
struct GridTeam : CudaTeam<GridTeam> {
  GridTeam() = default;
  __device__ static unsigned blocks() { return gridDim.x; }
  __device__ static unsigned block() { return blockIdx.x; }

  TOPPLE_INLINE static void sync() {
#ifdef __CUDA_ARCH__
    gridDim.x > 1 ? cooperative_groups::this_grid().sync() : __syncthreads();
#endif
  }
};

/// Those blocks of a cooperative launch that do the same job as this one.
class GridPart : public CudaTeam<GridPart> {
 public:
  /// All its threads run at once, so one may wait for another.
  static constexpr bool can_relay = true;

  /// Each job gets one block, so there must be enough, and the rest go in proportion to the work.
  template <class JobOf>
  __device__ GridPart(int first_job, int end_job, const JobOf& job_of) {
    float total = 0;
    unsigned spare = gridDim.x;
    for (int i = first_job; i < end_job; ++i) {
      total += job_of(i).work;
      spare -= job_of(i).work > 0 ? 1 : 0;
    }
    float so_far = 0;
    unsigned first = 0;
    unsigned jobs = 0;
    for (int i = first_job; i < end_job && job_ < 0; ++i) {
      const TeamJob job = job_of(i);
      if (job.work == 0) continue;
      so_far += job.work;
      const unsigned end = ++jobs + static_cast<unsigned>(so_far / total * static_cast<float>(spare));
      if (blockIdx.x < end) job_ = i;
      block_ = blockIdx.x - first;
      blocks_ = end - first;
      arrivals_ = job.arrivals;
      first = end;
    }
  }

  /// Negative if there is none.
  [[nodiscard]] __device__ int job() const { return job_; }
  [[nodiscard]] __device__ unsigned blocks() const { return blocks_; }
  [[nodiscard]] __device__ unsigned block() const { return block_; }

  /// Cooperative groups can sync only a whole grid. The blocks' shares add up to the top bit, so the last one flips it.
  TOPPLE_INLINE void sync() const {
#ifdef __CUDA_ARCH__
    constexpr unsigned flip = 1U << 31;
    __syncthreads();
    if (threadIdx.x == 0) {
      const unsigned share = block_ == 0 ? flip - (blocks_ - 1) : 1;
      const unsigned before = __nv_atomic_fetch_add(arrivals_, share, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_DEVICE);
      while (((__nv_atomic_load_n(arrivals_, __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_DEVICE) ^ before) & flip) == 0) {
      }
    }
    __syncthreads();
#endif
  }

 private:
  int job_ = -1;
  unsigned block_ = 0;
  unsigned blocks_ = 0;
  unsigned* arrivals_ = nullptr;
};

}  // namespace topple
