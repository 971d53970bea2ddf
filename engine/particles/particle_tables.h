// Names the particles' buffers.
#pragma once

#include "engine/particles/particle_view.h"
#include "engine/world/tables.h"

namespace topple::particle {

/// Each table of particles has `slots` rows in use, in the order of the grid's cells.
std::vector<Table> tables_of(Memory& memory, const ParticleView& view, int slots);

}  // namespace topple::particle
