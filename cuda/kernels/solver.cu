#include "cuda/executor.cuh"
#include "engine/dynamics/solver.h"

namespace topple {

template void solve(CudaExecutor&, const WorldView&);

}  // namespace topple
