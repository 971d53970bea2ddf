#include "engine/collision/broad_phase.h"
#include "engine/collision/narrow_phase.h"
#include "engine/compute/cpu_executor.h"

namespace topple {

template void find_pairs(CpuExecutor&, const WorldView&, const TreeWork*);
template void sift_pairs(CpuExecutor&, const WorldView&);
template void update_contacts(CpuExecutor&, const WorldView&);

}  // namespace topple
