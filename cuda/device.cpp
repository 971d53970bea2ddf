#include "cuda/device.h"

#include <fmt/format.h>

#include "cuda/backend.h"
#include "cuda/primitives.h"
#include "engine/breakdown.h"

namespace topple {
namespace {

void require(cudaError_t result) {
  if (result == cudaSuccess) return;
  static_cast<void>(cudaGetLastError());  // or a later try would report it again
  int driver = 0;
  cudaDriverGetVersion(&driver);
  if (driver == 0) throw NoUsableGpu("no NVIDIA driver was found");
  if (result == cudaErrorInsufficientDriver) {
    throw NoUsableGpu(
        fmt::format("the NVIDIA driver supports CUDA {}, but {} is needed", driver / 1000, CUDART_VERSION / 1000));
  }
  throw NoUsableGpu(cudaGetErrorString(result));
}

}  // namespace

void check_cuda(cudaError_t result, std::string_view doing) {
  if (result == cudaSuccess) return;
  static_cast<void>(cudaGetLastError());  // or the next launch would report it again
  if (result == cudaErrorMemoryAllocation)
    throw GpuFailure(GpuFailure::Kind::out_of_memory, fmt::format("the GPU ran out of memory ({})", doing));
  throw GpuFailure(GpuFailure::Kind::lost, fmt::format("CUDA error {}: {}", doing, cudaGetErrorString(result)));
}

Event make_event(unsigned flags) {
  cudaEvent_t event = nullptr;
  check_cuda(cudaEventCreateWithFlags(&event, flags), "creating an event");
  return Event(event);
}

CudaDevice::CudaDevice() {
  cudaDeviceProp properties{};
  require(cudaGetDeviceProperties(&properties, 0));
  name_ = static_cast<const char*>(properties.name);
  multiprocessors_ = properties.multiProcessorCount;
  threads_per_multiprocessor_ = properties.maxThreadsPerMultiProcessor;
  if (properties.cooperativeLaunch == 0) throw NoUsableGpu(name_ + " cannot launch cooperative kernels");

  cudaStream_t stream = nullptr;
  require(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  stream_.reset(stream);
  require(launch_empty_kernel(stream));  // fails on a GPU that this build has no code for
  last_kernel_ = make_pinned<const char*>();
}

void CudaDevice::check_kernels(cudaError_t result) const {
  if (result == cudaSuccess) return;
  check_cuda(result, *last_kernel_ != nullptr ? fmt::format("in kernel \"{}\"", *last_kernel_) : "before any kernel");
}

}  // namespace topple
