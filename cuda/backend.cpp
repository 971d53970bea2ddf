#include "cuda/backend.h"

#include <cuda_gl_interop.h>

#include "cuda/kernels/world.h"
#include "engine/executor_toolkit.h"

namespace topple {

class CudaExecutor;

namespace {

class InteropBuffer final : public SharedBuffer {
 public:
  InteropBuffer(const CudaDevice& device, cudaGraphicsResource_t resource) : device_(device), resource_(resource) {}

  void* map() override {
    cudaGraphicsResource_t resource = resource_.get();
    check_cuda(cudaGraphicsMapResources(1, &resource, device_.stream()), "mapping an OpenGL buffer");
    void* memory = nullptr;
    std::size_t bytes = 0;
    check_cuda(cudaGraphicsResourceGetMappedPointer(&memory, &bytes, resource), "mapping an OpenGL buffer");
    return memory;
  }

  void unmap() override {
    cudaGraphicsResource_t resource = resource_.get();
    check_cuda(cudaGraphicsUnmapResources(1, &resource, device_.stream()), "unmapping an OpenGL buffer");
  }

 private:
  const CudaDevice& device_;
  Owned<cudaGraphicsResource_t, cudaGraphicsUnregisterResource> resource_;
};

class CudaBackend final : public Backend {
 public:
  [[nodiscard]] std::string name() const override { return "cuda"; }
  [[nodiscard]] std::string description() const override { return device_.name(); }

  [[nodiscard]] std::unique_ptr<Simulation> load(const Scene& scene, const RunOptions& options) override {
    return make_cuda_world(device_, scene, options);
  }

  [[nodiscard]] std::unique_ptr<SharedBuffer> share(unsigned opengl_buffer) override {
    cudaGraphicsResource_t resource = nullptr;
    if (cudaGraphicsGLRegisterBuffer(&resource, opengl_buffer, cudaGraphicsRegisterFlagsWriteDiscard) != cudaSuccess) {
      static_cast<void>(cudaGetLastError());
      return nullptr;
    }
    return std::make_unique<InteropBuffer>(device_, resource);
  }

  [[nodiscard]] Toolkit& toolkit() override { return toolkit_; }

 private:
  CudaDevice device_;
  ExecutorToolkit<CudaExecutor, CudaDevice> toolkit_{device_};
};

}  // namespace

std::unique_ptr<Backend> open_cuda_backend() { return std::make_unique<CudaBackend>(); }

std::size_t gpu_bytes_in_use() {
  std::size_t free = 0;
  std::size_t total = 0;
  check_cuda(cudaMemGetInfo(&free, &total), "asking how much memory is free");
  return total - free;
}

}  // namespace topple
