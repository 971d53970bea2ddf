#include "cuda/executor.cuh"
#include "engine/world/world_instruments.h"

namespace topple {

template std::unique_ptr<AttachedInstruments> attach_instruments(CudaExecutor&, const WorldParts&);

}  // namespace topple
