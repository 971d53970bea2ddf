#include "engine/compute/cpu_executor.h"
#include "engine/fields/field_world.h"
#include "engine/math/lane_packs.h"

namespace topple {

template std::unique_ptr<FieldMedium> attach_fields(CpuExecutor&, const WorldParts&);

}  // namespace topple
