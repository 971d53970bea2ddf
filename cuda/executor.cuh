// Runs kernels on the GPU. engine/compute/launch.h describes the verbs.
#pragma once

#include <algorithm>

#include "cuda/stamps.cuh"
#include "cuda/step_queue.h"
#include "cuda/team.cuh"

namespace topple {

/// What every kernel does first.
struct Prologue {
  const int* halt;
  const char* name;  ///< a host address
  const char** last_kernel;
  Stamper stamper;

  /// The count of items, which is 0 in a halted step.
  [[nodiscard]] __device__ int begin(const Count& count) const {
    stamp_start(stamper);
    if (last_kernel != nullptr && is_first_thread()) *last_kernel = name;
    const int items = count.get();
    stamp_items(stamper, items);
    return halt == nullptr || *halt == 0 ? items : 0;
  }
};

/// Of the architecture that is being compiled for.
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ == 800 || __CUDA_ARCH__ == 900 || __CUDA_ARCH__ / 100 == 10
inline constexpr int most_resident_threads = 2048;
#else
inline constexpr int most_resident_threads = __CUDA_ARCH__ == 750 ? 1024 : 1536;
#endif

/// The second argument of __launch_bounds__, in which 0 leaves the registers to the compiler.
template <class Fn>
constexpr int least_blocks = [] {
  if constexpr (requires { Fn::blocks_per_multiprocessor; }) {
    return Fn::blocks_per_multiprocessor;
  } else {
    return 0;
  }
}();

/// A group's block may take the place of all the blocks that the kernel leaves registers for.
template <class Fn>
constexpr int widest_group = group_block * std::max(least_blocks<Fn>, 1);

/// Some GPUs cannot hold as many blocks as a kernel asks for.
template <class Fn, int block>
constexpr int bound_blocks = std::min(least_blocks<Fn>, most_resident_threads / block);

template <class Fn>
constexpr bool has_phases = !phase_names_of<Fn>().empty();

/// A team whose phases can be timed.
template <class Team, bool timed>
struct PhasedTeam : Team {
  BlockPhaseClock clock;

  template <class JobOf, class Fn>
  TOPPLE_INLINE void share_out(int count, const JobOf& job_of, const Fn& fn) const {
#ifdef __CUDA_ARCH__
    const auto blocks = static_cast<int>(gridDim.x);
#pragma unroll 1
    for (int first = 0; first < count; first += blocks) {
      const GridPart part(first, min(first + blocks, count), job_of);
      if (part.job() >= 0) fn(PhasedTeam<GridPart, timed>{part, clock}, part.job());
    }
#endif
  }

  template <class Fn>
  __device__ __forceinline__ void run(const Fn& fn) const {
    if constexpr (timed) clock.start();
    fn();
    if constexpr (timed) clock.stop();
  }

  template <class Index>
  TOPPLE_INLINE void phase([[maybe_unused]] Index index) const {
#ifdef __CUDA_ARCH__
    if constexpr (timed) clock.enter(static_cast<int>(index));
#endif
  }
};

template <class Fn>
__global__ void __launch_bounds__(item_block, bound_blocks<Fn, item_block>)
    for_each_kernel(const __grid_constant__ Prologue prologue, Count count, const __grid_constant__ Fn fn) {
  const int end = prologue.begin(count);
  const auto stride = static_cast<int>(gridDim.x * item_block);
#pragma unroll 1
  for (auto i = static_cast<int>(blockIdx.x * item_block + threadIdx.x); i < end; i += stride) fn(i);
  stamp_end(prologue.stamper);
}

template <class Fn>
__global__ void __launch_bounds__(item_block, bound_blocks<Fn, item_block>)
    persistent_kernel(const __grid_constant__ Prologue prologue, Count count, const __grid_constant__ Fn fn) {
  fn(prologue.begin(count));
  stamp_end(prologue.stamper);
}

template <class Fn>
__global__ void __launch_bounds__(widest_group<Fn>, 1)
    per_group_kernel(const __grid_constant__ Prologue prologue, Count count, const __grid_constant__ Fn fn) {
  const int end = prologue.begin(count);
  const PhasedTeam<BlockTeam, has_phases<Fn>> team{{}, BlockPhaseClock(prologue.stamper.last)};
  for (auto i = static_cast<int>(blockIdx.x); i < end; i += static_cast<int>(gridDim.x)) team.run([&] { fn(team, i); });
  stamp_end(prologue.stamper);
}

template <class Fn>
__global__ void __launch_bounds__(grid_block, bound_blocks<Fn, grid_block>)
    together_kernel(const __grid_constant__ Prologue prologue, int width, const __grid_constant__ Fn fn) {
  // The blocks of a job keep in step, so a sample of them can time the phases for all.
  const PhasedTeam<GridTeam, has_phases<Fn>> team{
      {}, BlockPhaseClock(blockIdx.x % 16 == 0 ? prologue.stamper.last : nullptr)};
  if (prologue.begin({width}) > 0) team.run([&] { fn(team); });
  stamp_end(prologue.stamper);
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

  /// Past this many constraints, which is three for each of the solver's threads, a relay's extra reads cost more than
  /// the syncs that it spares.
  [[nodiscard]] int most_relayed() const { return 3 * 2 * grid_block * device().multiprocessors(); }

  template <class Fn>
  void for_each(const char* name, Count count, const Fn& fn) {
    // A few waves even out the blocks' times; more would mostly start only to find the count already reached.
    const auto kernel = for_each_kernel<Fn>;
    const int blocks = std::min(divide_up(count.limit, item_block), 4 * resident(kernel, item_block));
    launch<Fn>(name, kernel, blocks, item_block, false, count, fn);
  }

  /// For kernels that share out their own work. No more threads start than can run at once, and each calls fn(count).
  template <class Fn>
  void persistent(const char* name, Count count, const Fn& fn) {
    const auto kernel = persistent_kernel<Fn>;
    const int blocks = std::min(divide_up(count.limit, item_block), resident(kernel, item_block));
    launch<Fn>(name, kernel, blocks, item_block, false, count, fn);
  }

  template <class T, class Fn>
  void collect(const char* name, Count count, const List<T>& list, const Fn& fn) {
    for_each(name, count, Collect<T, Fn>{{list}, fn});
  }

  template <class Fn>
  void together(const char* name, int width, const Fn& fn) {
    const auto kernel = together_kernel<Fn>;
    const int blocks = together_blocks(width, resident(kernel, grid_block));
    launch<Fn>(name, kernel, blocks, grid_block, true, std::max(width, 1), fn);
  }

  template <class Fn>
  void per_group(const char* name, Count count, const Fn& fn) {
    const auto kernel = per_group_kernel<Fn>;
    // A few groups can each have a whole multiprocessor.
    const int block = count.limit <= 2 * device().multiprocessors() ? widest_group<Fn> : group_block;
    launch<Fn>(name, kernel, std::min(count.limit, 4 * resident(kernel, block)), block, false, count, fn);
  }

  template <class T, class Fn>
  struct Collect {
    static constexpr int blocks_per_multiprocessor = least_blocks<Fn>;

    Emitter<T> emitter;
    Fn fn;

    __device__ void operator()(int i) const {
      Emitter<T> emit = emitter;
      fn(i, emit);
    }
  };

 private:
  template <class Kernel>
  int resident(Kernel* kernel, int block) {
    return StepQueue::resident(reinterpret_cast<const void*>(kernel), block);
  }

  template <class Fn, class Kernel, class... Arguments>
  void launch(const char* name, Kernel* kernel, int blocks, int block, bool cooperative,
              const Arguments&... arguments) {
    if (blocks == 0) return;
    cudaLaunchAttribute attribute{};
    attribute.id = cudaLaunchAttributeCooperative;
    attribute.val.cooperative = cooperative && blocks > 1 ? 1 : 0;
    const cudaLaunchConfig_t config{dim3(blocks), dim3(block), 0, device().stream(), &attribute, 1};
    TimedSpan span{.shape = shape_of(reinterpret_cast<const void*>(kernel), block),
                   .phase_names = phase_names_of<Fn>()};
    span.shape.grid = blocks;
    const Prologue prologue{halt(), name, device().last_kernel(), begin_launch(name, {span})};
    end_launch(name, cudaLaunchKernelEx(&config, kernel, prologue, arguments...));
  }
};

}  // namespace topple
