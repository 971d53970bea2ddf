#include <cub/device/device_radix_sort.cuh>

#include "cuda/primitives.h"

namespace topple {
namespace {

__global__ void do_nothing() {}

__global__ void copy_words(int* to, const int* from, int count) {
  for (int i = static_cast<int>(threadIdx.x); i < count; i += static_cast<int>(blockDim.x)) to[i] = from[i];
}

/// The scratch memory holds a second copy of the keys, then of the values, then what CUB needs.
std::size_t aligned_bytes(int count, std::size_t each) { return (count * each + 255) / 256 * 256; }

}  // namespace

cudaError_t launch_empty_kernel(cudaStream_t stream) {
  do_nothing<<<1, 1, 0, stream>>>();
  return cudaGetLastError();
}

cudaError_t launch_copy(void* to, const void* from, std::size_t bytes, cudaStream_t stream) {
  copy_words<<<1, 64, 0, stream>>>(static_cast<int*>(to), static_cast<const int*>(from),
                                   static_cast<int>(bytes / sizeof(int)));
  return cudaGetLastError();
}

std::size_t sort_scratch_bytes(int count) {
  std::size_t bytes = 0;
  cub::DoubleBuffer<Word64> keys;
  cub::DoubleBuffer<int> values;
  cub::DeviceRadixSort::SortPairs(nullptr, bytes, keys, values, count);
  return aligned_bytes(count, sizeof(Word64)) + aligned_bytes(count, sizeof(int)) + bytes;
}

cudaError_t launch_sort(Span<Word64> keys, Span<int> values, Span<std::byte> scratch, cudaStream_t stream) {
  std::byte* other_values = scratch.data + aligned_bytes(keys.size, sizeof(Word64));
  std::byte* rest = other_values + aligned_bytes(keys.size, sizeof(int));
  std::size_t rest_bytes = scratch.data + scratch.size - rest;
  cub::DoubleBuffer<Word64> both_keys(keys.data, reinterpret_cast<Word64*>(scratch.data));
  cub::DoubleBuffer<int> both_values(values.data, reinterpret_cast<int*>(other_values));
  cudaError_t result =
      cub::DeviceRadixSort::SortPairs(rest, rest_bytes, both_keys, both_values, keys.size, 0, 64, stream);
  const auto bring_back = [&](auto span, const void* sorted) {
    if (result != cudaSuccess || sorted == span.data) return;
    result = cudaMemcpyAsync(span.data, sorted, span.size * sizeof(*span.data), cudaMemcpyDeviceToDevice, stream);
  };
  bring_back(keys, both_keys.Current());
  bring_back(values, both_values.Current());
  return result;
}

}  // namespace topple
