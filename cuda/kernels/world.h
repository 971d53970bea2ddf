#pragma once

#include "cuda/device.h"
#include "engine/simulation.h"

namespace topple {

std::unique_ptr<Simulation> make_cuda_world(CudaDevice& device, const Scene& scene, const RunOptions& options);

}  // namespace topple
