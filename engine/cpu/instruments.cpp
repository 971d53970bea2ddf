#include "engine/compute/cpu_executor.h"
#include "engine/world/world_instruments.h"

namespace topple {

template std::unique_ptr<AttachedInstruments> attach_instruments(CpuExecutor&, const WorldParts&);

}  // namespace topple
