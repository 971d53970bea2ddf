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

}  // namespace topple
