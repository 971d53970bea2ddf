// The kernels' half of the timers. While they are off, each stamp is one test of a kernel parameter.
#pragma once

#include "cuda/stamps.h"

namespace topple {

__device__ inline Word64 global_time() {
  Word64 nanoseconds = 0;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(nanoseconds)::"memory");
  return nanoseconds;
}

__device__ inline bool is_first_thread() { return threadIdx.x == 0 && blockIdx.x == 0; }

__device__ inline void stamp_start(const Stamper& stamper) {
  if (stamper.first != nullptr && is_first_thread()) stamper.first->start = global_time();
}

__device__ inline void stamp_items(const Stamper& stamper, int items) {
  if (stamper.last != nullptr && is_first_thread()) stamper.last->items = items;
}

/// Every thread of the block must call it.
__device__ inline void stamp_end(const Stamper& stamper) {
  if (stamper.last == nullptr) return;
  __syncthreads();
  if (threadIdx.x == 0) atomicMax(&stamper.last->ends[blockIdx.x % LaunchStamps::end_count].time, global_time());
}

/// Times a block's phases as its first thread sees them. The state is in shared memory, so that it takes no registers.
class BlockPhaseClock {
 public:
  /// With null it does nothing.
  __device__ explicit BlockPhaseClock(LaunchStamps* stamps) : stamps_(stamps) {}

  __device__ void start() const {
    if (keeps_time()) state() = {.since = global_time(), .phase = most_phases};
  }

  __device__ void enter(int phase) const {
    if (!keeps_time()) return;
    State& clock = state();
    const Word64 now = global_time();
    clock.totals[clock.phase] += now - clock.since;
    clock.since = now;
    clock.phase = phase;
  }

  /// A block that entered no phase had no work, and does not count.
  __device__ void stop() const {
    if (!keeps_time()) return;
    // Without volatile the compiler reads this ahead of the test above, in every thread, which races with the first.
    if (static_cast<const volatile int&>(state().phase) == most_phases) return;
    enter(most_phases);
    for (int i = 0; i <= most_phases; ++i) atomicAdd(&stamps_->phases[i], state().totals[i]);
  }

 private:
  struct State {
    Word64 since;
    int phase;
    std::array<Word64, most_phases + 1> totals;
  };

  [[nodiscard]] __device__ bool keeps_time() const { return stamps_ != nullptr && threadIdx.x == 0; }
  __device__ static State& state() {
    __shared__ State state;
    return state;
  }

  LaunchStamps* stamps_;
};

}  // namespace topple
