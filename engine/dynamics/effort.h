// `substeps: auto`. A soft constraint gives way by its load over its stiffness, and each doubling of the substeps makes
// it four times as stiff. The load does not depend on the substeps, so the choice cannot oscillate.
#pragma once

#include "engine/dynamics/contact_solver.h"

namespace topple {

/// How far a contact may sink, as a share of the thinner piece's width.
inline constexpr float allowed_sink = 0.015F;
/// How far a joint may stretch, as a share of the smaller body's radius, or bend, in radians.
inline constexpr float allowed_stretch = 0.0075F;
/// Steps for which a body keeps an effort that it no longer needs.
inline constexpr int effort_patience = 30;

/// `excess` is how many times too far a constraint would give way at the base number of substeps.
TOPPLE_INLINE void demand_effort(const WorldView& world, int island, float excess) {
  int effort = 0;
  for (; excess > 1 && effort < world.parameters->most_effort; excess *= 0.25F) ++effort;
  atomic_raise(world.bodies.needed_efforts[island], effort);
}

TOPPLE_INLINE void weigh_contact_load(const WorldView& world, const ContactRow<float>& row, int a, int b, float load,
                                      float radius) {
  const Parameters& parameters = *world.parameters;
  if (parameters.most_effort == 0 || !(load > 0)) return;
  const int island = world.bodies.parents[b];
  const auto bodies = static_cast<float>(min(world.bodies.islands[island].size, vast_island));
  const Velocity<float> velocity_a = world.bodies.velocities[a];
  const Velocity<float> velocity_b = world.bodies.velocities[b];

  const float frequency = (velocity_a.inverse_mass > 0 ? contact_turn : stiff_turn) * Tempo(parameters, 0).inverse_h;
  const float mass = total_of<float>({row.points[0].mass, row.points[1].mass, row.points[2].mass, row.points[3].mass});
  const float sink = load / (mass * square(frequency));

  // A soft column of n levels buckles under its own weight once each sinks by about its width over n squared
  // (Greenhill, 1881). The weight borne gives n, and an island with more bodies than that is several columns wide.
  const float weights =
      load * max(velocity_a.inverse_mass, velocity_b.inverse_mass) * inverse_or_zero(length(parameters.gravity));
  const float levels = min(weights, bodies);
  const float buckling = levels * levels * levels / (bodies * radius);
  demand_effort(world, island, sink * max(1 / (allowed_sink * 2 * row.size), buckling));
}

TOPPLE_INLINE void weigh_joint_load(const WorldView& world, int body, float strain) {
  const float frequency = stiff_turn * Tempo(*world.parameters, 0).inverse_h;
  demand_effort(world, world.bodies.parents[body], strain / (square(frequency) * allowed_stretch));
}

/// Raises at once and lowers slowly.
TOPPLE_INLINE void adapt_effort(Activity& activity, int needed) {
  if (needed >= activity.effort) {
    activity.effort = static_cast<std::uint8_t>(needed);
    activity.patience = effort_patience;
  } else if (activity.patience-- == 0) {
    --activity.effort;
    activity.patience = effort_patience;
  }
}

}  // namespace topple
