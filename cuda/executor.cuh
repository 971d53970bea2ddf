// Runs kernels on the GPU. engine/compute/launch.h describes the verbs.
#pragma once

#include <algorithm>
#include <map>

#include "cuda/step_queue.h"
#include "cuda/team.cuh"

namespace topple {

/// What every kernel does first.
struct Prologue {
  const int* halt;
  const char* name;  ///< a host address
  const char** last_kernel;

  [[nodiscard]] __device__ bool may_run() const {
    if (threadIdx.x == 0 && blockIdx.x == 0) *last_kernel = name;
    return halt == nullptr || *halt == 0;
  }
};

template <class Fn>
__global__ void __launch_bounds__(item_block)
    for_each_kernel(Prologue prologue, Count count, const __grid_constant__ Fn fn) {
  const int end = count.get();
  if (!prologue.may_run()) return;
  const auto stride = static_cast<int>(gridDim.x * item_block);
#pragma unroll 1
  for (auto i = static_cast<int>(blockIdx.x * item_block + threadIdx.x); i < end; i += stride) fn(i);
}

template <class Fn>
__global__ void __launch_bounds__(group_block)
    per_group_kernel(Prologue prologue, Count count, const __grid_constant__ Fn fn) {
  const int end = count.get();
  if (!prologue.may_run()) return;
  for (auto i = static_cast<int>(blockIdx.x); i < end; i += static_cast<int>(gridDim.x)) fn(CudaTeam<false>{}, i);
}

template <class Fn>
__global__ void __launch_bounds__(grid_block) together_kernel(Prologue prologue, const __grid_constant__ Fn fn) {
  if (prologue.may_run()) fn(CudaTeam<true>{});
}

class CudaExecutor final : public StepQueue {
 public:
  static constexpr int lanes = 1;
  /// A colour of so many bodies about fills a block.
  static constexpr int group_bodies = 2 * group_block;
  /// Past this, a block takes longer over a colour than the whole grid takes to sync.
  static constexpr int large_island = 768;

  template <class T>
  struct Emitter {
    List<T> list;
    TOPPLE_INLINE void operator()(const T& value) const { list.append(value); }
  };

  using StepQueue::StepQueue;

  template <class Fn>
  void for_each(const char* name, Count count, const Fn& fn) {
    // A few waves even out the blocks' times; more would mostly start only to find the count already reached.
    const auto kernel = for_each_kernel<Fn>;
    launch(name, kernel, std::min(divide_up(count.limit, item_block), 4 * resident(kernel, item_block)), item_block,
           false, count, fn);
  }

  template <class T, class Fn>
  void collect(const char* name, Count count, const List<T>& list, const Fn& fn) {
    for_each(name, count, Collect<T, Fn>{{list}, fn});
  }

  template <class Fn>
  void together(const char* name, int width, const Fn& fn) {
    const auto kernel = together_kernel<Fn>;
    // One block syncs far faster than two, so it gets up to a few items for each thread.
    const int blocks =
        width <= 2 * grid_block ? 1 : std::min(divide_up(width, grid_block), resident(kernel, grid_block));
    launch(name, kernel, blocks, grid_block, true, fn);
  }

  template <class Fn>
  void per_group(const char* name, Count count, const Fn& fn) {
    const auto kernel = per_group_kernel<Fn>;
    launch(name, kernel, std::min(count.limit, 4 * resident(kernel, group_block)), group_block, false, count, fn);
  }

  template <class T, class Fn>
  struct Collect {
    Emitter<T> emitter;
    Fn fn;

    __device__ void operator()(int i) const {
      Emitter<T> emit = emitter;
      fn(i, emit);
    }
  };

 private:
  /// How many blocks of the kernel the device runs at once.
  template <class Kernel>
  int resident(Kernel* kernel, int block) {
    int& blocks = resident_[reinterpret_cast<const void*>(kernel)];
    if (blocks == 0)
      check_cuda(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, block, 0), "loading a kernel");
    return blocks * device().multiprocessors();
  }

  template <class Kernel, class... Arguments>
  void launch(const char* name, Kernel* kernel, int blocks, int block, bool cooperative,
              const Arguments&... arguments) {
    if (blocks == 0) return;
    cudaLaunchAttribute attribute{};
    attribute.id = cudaLaunchAttributeCooperative;
    attribute.val.cooperative = cooperative && blocks > 1 ? 1 : 0;
    const cudaLaunchConfig_t config{dim3(blocks), dim3(block), 0, device().stream(), &attribute, 1};
    begin_launch(name);
    end_launch(name, cudaLaunchKernelEx(&config, kernel, Prologue{halt(), name, device().last_kernel()}, arguments...));
  }

  std::map<const void*, int> resident_;
};

}  // namespace topple
