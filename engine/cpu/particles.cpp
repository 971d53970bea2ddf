#include "engine/compute/cpu_executor.h"
#include "engine/particles/particle_world.h"
#include "engine/particles/water_packs.h"

namespace topple {

template std::unique_ptr<ParticleMedium> attach_particles(CpuExecutor&, const WorldParts&);

}  // namespace topple
