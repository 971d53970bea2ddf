// The GPU, and owners for the CUDA runtime's handles.
#pragma once

#include <cuda_runtime_api.h>

#include <memory>
#include <string>
#include <string_view>
#include <type_traits>

namespace topple {

/// Throws GpuFailure, saying what was being done.
void check_cuda(cudaError_t result, std::string_view doing);

template <auto destroy>
struct Destroy {
  void operator()(auto* handle) const { static_cast<void>(destroy(handle)); }
};

template <class Handle, auto destroy>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Destroy<destroy>>;

using Stream = Owned<cudaStream_t, cudaStreamDestroy>;
using Event = Owned<cudaEvent_t, cudaEventDestroy>;
using GraphExec = Owned<cudaGraphExec_t, cudaGraphExecDestroy>;
/// Host memory that kernels can write.
template <class T>
using Pinned = Owned<T*, cudaFreeHost>;

Event make_event(unsigned flags);

template <class T>
Pinned<T> make_pinned() {
  void* memory = nullptr;
  check_cuda(cudaHostAlloc(&memory, sizeof(T), cudaHostAllocMapped), "allocating pinned memory");
  return Pinned<T>(new (memory) T{});
}

/// Outlives every buffer, graph, event and interop handle. All work goes through its one stream.
class CudaDevice {
 public:
  /// Throws NoUsableGpu.
  CudaDevice();

  [[nodiscard]] cudaStream_t stream() const { return stream_.get(); }
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] int multiprocessors() const { return multiprocessors_; }
  [[nodiscard]] int threads_per_multiprocessor() const { return threads_per_multiprocessor_; }

  /// Each kernel leaves the host address of its name here as it starts. It survives a fault, which the GPU's own memory
  /// does not.
  [[nodiscard]] const char** last_kernel() const { return last_kernel_.get(); }
  /// For a call that waits for kernels: a failure names the kernel that was running.
  void check_kernels(cudaError_t result) const;

 private:
  std::string name_;
  int multiprocessors_ = 0;
  int threads_per_multiprocessor_ = 0;
  Stream stream_;
  Pinned<const char*> last_kernel_;
};

/// Records the work that `record` puts on the stream.
template <class Record>
GraphExec capture_graph(cudaStream_t stream, const Record& record) {
  check_cuda(cudaStreamBeginCapture(stream, cudaStreamCaptureModeThreadLocal), "starting to record a graph");
  cudaGraph_t raw = nullptr;
  try {
    record();
  } catch (...) {
    if (cudaStreamEndCapture(stream, &raw) == cudaSuccess) cudaGraphDestroy(raw);
    throw;
  }
  check_cuda(cudaStreamEndCapture(stream, &raw), "recording a graph");
  const Owned<cudaGraph_t, cudaGraphDestroy> graph(raw);
  cudaGraphExec_t exec = nullptr;
  check_cuda(cudaGraphInstantiate(&exec, graph.get()), "instantiating a graph");
  return GraphExec(exec);
}

}  // namespace topple
