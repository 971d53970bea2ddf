// Stands in for the CUDA back end in a build that has none.
#include "cuda/backend.h"

namespace topple {

std::unique_ptr<Backend> open_cuda_backend() { throw NoUsableGpu("this build of Topple has no CUDA support"); }

std::size_t gpu_bytes_in_use() { return 0; }

}  // namespace topple
