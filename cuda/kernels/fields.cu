#include "cuda/executor.cuh"
#include "engine/fields/field_world.h"

namespace topple {

/// Every other step takes the charges in reverse, and so begins with those that the last one left in the cache. That
/// needs the whole grid to move through them together, as a single wave of blocks does.
template <class Fn>
struct ToAndFro {
  static constexpr int blocks_per_multiprocessor = least_blocks<Fn>;
  const FieldClock* clock;
  Fn fn;

  __device__ void operator()(int count) const {
    const bool reversed = clock->steps % 2 != 0;
    const auto stride = static_cast<int>(gridDim.x * item_block);
#pragma unroll 1
    for (auto i = static_cast<int>(blockIdx.x * item_block + threadIdx.x); i < count; i += stride)
      fn(reversed ? count - 1 - i : i);
  }
};

template <class Fn>
void sweep(CudaExecutor& run, const char* name, int count, const FieldClock* clock, const Fn& fn) {
  run.persistent(name, {count}, ToAndFro<Fn>{clock, fn});
}

template std::unique_ptr<FieldMedium> attach_fields(CudaExecutor&, const WorldParts&);

}  // namespace topple
