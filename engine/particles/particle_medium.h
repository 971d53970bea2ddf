// What a world knows of its particles. Each back end instantiates `attach_particles` once.
#pragma once

#include "engine/particles/particles.h"
#include "engine/world/floors.h"
#include "engine/world/medium.h"

namespace topple {

class ParticleMedium : public Medium, public Particles {
 public:
  /// Before and after a change of the world's triangles.
  [[nodiscard]] virtual Buffer<Floor> find_floors(const WorldView& world) = 0;
  virtual void rise_with_floors(const WorldView& world, Span<Floor> floors) = 0;
};

template <class E>
std::unique_ptr<ParticleMedium> attach_particles(E& run, const WorldParts& world);

}  // namespace topple
