#include "cuda/executor.cuh"
#include "engine/collision/broad_phase.h"
#include "engine/collision/narrow_phase.h"

namespace topple {

template void find_pairs(CudaExecutor&, const WorldView&, const TreeWork*);
template void sift_pairs(CudaExecutor&, const WorldView&);
template void update_contacts(CudaExecutor&, const WorldView&);

}  // namespace topple
