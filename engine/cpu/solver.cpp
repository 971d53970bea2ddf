#include "engine/dynamics/solver.h"
#include "engine/compute/cpu_executor.h"

namespace topple {

template void solve(CpuExecutor&, const WorldView&);

}  // namespace topple
