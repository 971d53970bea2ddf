#pragma once

#include <memory>
#include <stdexcept>

#include "engine/simulation.h"

namespace topple {

/// The message is one line that says why: no driver, an old one, no device, or a build without CUDA.
class NoUsableGpu : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Throws NoUsableGpu.
std::unique_ptr<Backend> open_cuda_backend();

/// What all programs together hold of the GPU's memory. Call it only while a CUDA back end is open.
std::size_t gpu_bytes_in_use();

}  // namespace topple
