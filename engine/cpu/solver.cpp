#include "engine/dynamics/solver.h"
#include "engine/compute/cpu_executor.h"
#include "engine/math/lane_packs.h"

namespace topple {

template void solve(CpuExecutor&, const WorldView&);

}  // namespace topple
