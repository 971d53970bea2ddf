#include "engine/world/world.h"

#include "cuda/executor.cuh"
#include "cuda/kernels/world.h"

namespace topple {

std::unique_ptr<Simulation> make_cuda_world(CudaDevice& device, const Scene& scene, const RunOptions& options) {
  return std::make_unique<World<CudaExecutor>>(device, scene, options);
}

}  // namespace topple
