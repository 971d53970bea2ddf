// A step, stage by stage. Each stage is defined in its own header, and each back end instantiates them once.
#pragma once

#include "engine/spatial/tree_builder.h"
#include "engine/world/world_view.h"

namespace topple {

template <class E>
void find_pairs(E& run, const WorldView& world, const TreeWork* reorder);
template <class E>
void sift_pairs(E& run, const WorldView& world);
template <class E>
void update_contacts(E& run, const WorldView& world);
template <class E>
void find_islands(E& run, const WorldView& world);
template <class E>
void colour_constraints(E& run, const WorldView& world);
template <class E>
void form_groups(E& run, const WorldView& world);
template <class E>
void solve(E& run, const WorldView& world);
template <class E>
void move_bodies(E& run, const WorldView& world);
template <class E>
void end_step(E& run, const WorldView& world);

/// Up to the last launch that can run out of pairs. Until that has room, it changes nothing that a second try reads.
template <class E>
void record_step_start(E& run, const WorldView& world, const TreeWork* reorder) {
  find_pairs(run, world, reorder);
  sift_pairs(run, world);
}

/// A step that ran out of contacts resumes here.
template <class E>
void record_step_end(E& run, const WorldView& world) {
  update_contacts(run, world);
  find_islands(run, world);
  colour_constraints(run, world);
  form_groups(run, world);
  solve(run, world);
  move_bodies(run, world);
  end_step(run, world);
}

}  // namespace topple
