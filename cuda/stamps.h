// What kernels record of their own time, in nanoseconds of the GPU's global timer.
#pragma once

#include <cuda_runtime_api.h>

#include <array>

#include "engine/compute/atomics.h"
#include "engine/compute/profile.h"

namespace topple {

/// One launch's stamps, in device memory.
struct LaunchStamps {
  /// A cache line each, so that thousands of blocks that end together do not queue at one.
  struct alignas(128) End {
    Word64 time;
  };
  static constexpr int end_count = 16;

  Word64 start;
  Word64 items;
  std::array<Word64, most_phases + 1> phases;  ///< summed over the blocks; the last is for time before any phase
  std::array<End, end_count> ends;             ///< time only grows, so these need no clearing
};

/// The same, as the host gets them.
struct alignas(16) LaunchReading {
  Word64 start;
  Word64 end;
  Word64 items;
  Word64 read_at;
  std::array<float, most_phases> phase_shares;
};

/// Tells a kernel what to stamp.
struct Stamper {
  LaunchStamps* first = nullptr;  ///< gets the start; null for none
  LaunchStamps* last = nullptr;   ///< gets the end and the phases
};

/// A kernel that does nothing but stamp.
cudaError_t launch_stamp(Stamper stamper, cudaStream_t stream);
cudaError_t launch_read_stamps(LaunchReading* to, LaunchStamps* from, int count, cudaStream_t stream);
/// Finds the least step that the global timer takes.
cudaError_t launch_measure_tick(Word64* nanoseconds, cudaStream_t stream);

}  // namespace topple
