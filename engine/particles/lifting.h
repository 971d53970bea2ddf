// Water and sand rise with a mesh that is reshaped under them, as bodies do.
#pragma once

#include "engine/particles/particle_view.h"
#include "engine/world/floors.h"

namespace topple::particle {

template <class E>
void find_floors(E& run, const ParticleView& view, const WorldView& world, Span<Floor> floors) {
  run.for_each("find particles' floors", view.grid.sorted(), [=] TOPPLE_HD(int i) {
    const Spot<float> spot = view.home.spots[i];
    floors[i] = is_removed(spot) ? Floor{} : floor_under(world, spot.position + view.origin);
  });
}

template <class E>
void rise_with_floors(E& run, const ParticleView& view, const WorldView& world, Span<Floor> floors) {
  run.for_each("lift particles", view.grid.sorted(), [=] TOPPLE_HD(int i) {
    Vec3& position = view.home.spots[i].position;
    position -= view.down * rise_of(world, position + view.origin, floors[i]);
  });
}

}  // namespace topple::particle
