// Names a world's buffers.
#pragma once

#include "engine/world/tables.h"
#include "engine/world/world_view.h"

namespace topple {

/// `pairs` and `counts` say how much of each list is in use. `lanes` is the executor's.
std::vector<Table> tables_of(Memory& memory, const WorldView& world, int pairs, const StepCounts& counts, int lanes);

}  // namespace topple
