// A step of the particles, kernel by kernel.
#pragma once

#include "engine/math/packs.h"
#include "engine/particles/neighbours.h"
#include "engine/particles/sand.h"
#include "engine/particles/sources.h"
#include "engine/particles/specks.h"
#include "engine/particles/wall_search.h"

namespace topple::particle {

/// The first of each `lanes` particles finds the sums of them all, and then finishes them one by one.
template <int lanes, class Finish>
TOPPLE_INLINE void for_each_in_pack(const ParticleView& view, int first, const Finish& finish) {
  const int end = lanes == 1 ? 1 : min(lanes, view.grid.state->count - first);
  for (int lane = 0; lane < end; ++lane) finish(first + lane, lane);
}

template <int lanes>
struct FindPressures {
  static constexpr int blocks_per_multiprocessor = 12;
  ParticleView view;
  Swarm swarm;

  TOPPLE_HD void operator()(int first) const {
    if (first % lanes != 0) return;
    const Pack<lanes> sums = sum_density(view, swarm, At<Pack<lanes>>{first});
    for_each_in_pack<lanes>(view, first, [&](int i, int lane) {
      const Spot<float> spot = swarm.spots[i];
      if (is_grain(spot)) return;
      const float from_walls = wall_density(view, i, spot.position);
      const float density = lane_of(sums, lane) + from_walls;
      const float usual = spot.size < 0 ? -spot.size : view.recipe.rest_density;
      view.densities[i] = mul_add(max(density, view.recipe.rest_density) - usual, view.recipe.forgetting, usual);
      // A wall is stiffer than the water that it stands for, and a corner would be too stiff for the substep.
      const float softening = mul_add(from_walls, view.recipe.wall_softening, 1);
      swarm.flows[i].pressure = pressure_of(density, usual, view.recipe) / softening;
    });
  }
};

template <int lanes, bool water, bool sand>
struct MoveParticles {
  static constexpr int blocks_per_multiprocessor = 8;
  ParticleView view;
  Swarm from;
  Swarm to;
  int side;

  TOPPLE_HD void operator()(int first) const {
    if (first % lanes != 0) return;
    Vector3<Pack<lanes>> sums{};
    if constexpr (water) sums = sum_water_forces<sand>(view, from, At<Pack<lanes>>{first});
    for_each_in_pack<lanes>(view, first, [&](int i, int lane) { move(i, lane_of(sums, lane)); });
  }

  TOPPLE_INLINE void move(int i, Vec3 change) const {
    const Recipe& recipe = view.recipe;
    Spot<float> spot = from.spots[i];
    Flow<float> flow = from.flows[i];
    const bool grain = sand && (!water || is_grain(spot));
    if (grain) {
      const GrainForces forces = sum_grain_forces(view, from, i, side);
      change = mul_add(change, 1 / grain_mass, forces.change);
      flow.pressure = -forces.squeeze;
    } else {
      spot.size = -view.densities[i];
    }
    const Surroundings surroundings = view.surroundings[i];
    flow.velocity = mul_add(recipe.gravity, recipe.h, flow.velocity + change);
    if (const float squared = length_squared(flow.velocity); squared > square(surroundings.top_speed))
      flow.velocity = flow.velocity * (surroundings.top_speed * rough_inverse_root(squared));
    if (surroundings.walls > 0) flow.velocity = meet_walls(view, i, surroundings.walls, spot.position, flow, grain);
    const Vec3 next = mul_add(flow.velocity, recipe.h, spot.position);
    spot.position = keep_inside(view, i, surroundings.walls, next, spot.position, recipe.h);
    to.spots[i] = spot;
    to.flows[i] = flow;
  }
};

template <bool water, bool sand>
struct ListNeighbours {
  static constexpr int blocks_per_multiprocessor = 10;
  ParticleView view;
  int side;

  TOPPLE_HD void operator()(int i) const { list_neighbours<water, sand>(view, i, side); }
};

template <class E>
void let_in_and_out(E& run, const ParticleView& view) {
  const Count all = view.grid.sorted();
  run.for_each("drain and stir", all.only_if(&view.sources.stirring->wanted),
               [=] TOPPLE_HD(int i) { drain_and_stir(view, i); });
  run.for_each("open taps", {1}, [=] TOPPLE_HD(int) { open_taps(view); });
  run.for_each("pour", {all.limit, &view.sources.census->born}, [=] TOPPLE_HD(int k) { give_birth(view, k); });
}

template <class E>
void look_round(E& run, const ParticleView& view, const WorldView& world, bool first_in_step) {
  const Count all = view.grid.sorted();
  if (first_in_step) {
    run.for_each("carry specks", {world.bodies.count()}, [=] TOPPLE_HD(int i) { carry_speck(view, world, i); });
    run.for_each("make room", all, [=] TOPPLE_HD(int i) {
      if (view.is_newborn(view.sorted_ids[i]) && is_crowded_out(view, i))
        view.away[0].spots[i].position = splat(nowhere);
    });
  }
  run.for_each("find walls", all, [=] TOPPLE_HD(int i) { find_walls(view, world, i, first_in_step); });
}

template <class E>
void move_stand_ins(E& run, const ParticleView& view, const WorldView& world) {
  run.for_each("move stand-ins", {world.bodies.count()}, [=] TOPPLE_HD(int i) { move_stand_in(view, world, i); });
}

/// A search takes the particles from home, and the last substep before the next one brings them back.
template <bool water, bool sand, class E>
void search_and_move(E& run, const ParticleView& view, const WorldView& world, int search) {
  constexpr int lanes = water ? E::lanes : 1;
  const Recipe& recipe = view.recipe;
  const Count all = view.grid.sorted();
  const int side = 1 - search % 2;
  run.stage("neighbours");
  sort_by_cell(run, view.grid, SortedParticles{view});
  run.for_each("list neighbours", all, ListNeighbours<water, sand>{view, side});

  run.stage("particles");
  look_round(run, view, world, search == 0);
  const int substeps = recipe.substeps * (search + 1) / recipe.searches - recipe.substeps * search / recipe.searches;
  for (int substep = 0; substep < substeps; ++substep) {
    const Swarm& from = view.away[substep % 2];
    const Swarm& to = substep + 1 == substeps ? view.home : view.away[1 - substep % 2];
    if constexpr (water) run.for_each("find pressures", all, FindPressures<lanes>{view, from});
    run.for_each("move particles", all, MoveParticles<lanes, water, sand>{view, from, to, side});
    move_stand_ins(run, view, world);
  }
}

/// Before the rigid solver.
template <class E>
void move_particles(E& run, const ParticleView& view, const WorldView& world) {
  const Count bodies{world.bodies.count()};
  run.stage("particles");
  let_in_and_out(run, view);
  run.for_each("place stand-ins", bodies, [=] TOPPLE_HD(int i) { begin_stand_in(view, world, i); });
  for (int search = 0; search < view.recipe.searches; ++search) {
    if (!view.sand) {
      search_and_move<true, false>(run, view, world, search);
    } else if (!view.water) {
      search_and_move<false, true>(run, view, world, search);
    } else {
      search_and_move<true, true>(run, view, world, search);
    }
  }
  run.for_each("push bodies", bodies, [=] TOPPLE_HD(int i) {
    if (i == 0) view.sources.census->first_newborn = view.sources.census->next_id;
    hand_over(view, world, i);
  });
}

/// After it: a body need not have ended where its stand-in did, and no particle may be left on its wrong side.
template <class E>
void follow_bodies(E& run, const ParticleView& view, const WorldView& world) {
  run.stage("particles");
  run.for_each("learn support", {world.bodies.count()}, [=] TOPPLE_HD(int i) { learn_support(view, world, i); });
  run.for_each("follow bodies", view.grid.sorted(), [=] TOPPLE_HD(int i) {
    const int walls = view.surroundings[i].walls;
    if (walls == 0) return;
    Vec3& position = view.home.spots[i].position;
    position = keep_inside(view, i, walls, position, position, 0);
  });
}

}  // namespace topple::particle
