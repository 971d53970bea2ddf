// `substeps: auto`. A soft constraint gives way by its load over its stiffness, and each doubling of the substeps makes
// it four times as stiff. A load at rest does not depend on the substeps, so the choice cannot oscillate.
#pragma once

#include "engine/dynamics/contact_solver.h"

namespace topple {

/// How far a contact may sink, as a share of the thinner piece's width.
inline constexpr float allowed_sink = 0.015F;
/// How far a joint may stretch, as a share of the smaller body's radius, or bend, in radians.
inline constexpr float allowed_stretch = 0.0075F;
inline constexpr int heap_island = vast_island / 4;
/// An effort is lowered to the most that was needed in this many steps.
inline constexpr int effort_window = 30;

TOPPLE_INLINE float size_of(const Island& island) { return static_cast<float>(min(island.size, vast_island)); }

/// The worst of many constraints lies far above the typical one, so an island of more than `usual` bodies is allowed
/// more.
TOPPLE_INLINE float leniency(const Island& island, float usual) { return sqrt(max(size_of(island) / usual, 1.0F)); }

/// The most that a crash may raise an island's effort to. Its loads are huge and brief, so the cost sets the limit.
TOPPLE_INLINE int affordable_effort(const Island& island) {
  return max(highest_bit(static_cast<unsigned>(vast_island / 2 / min(island.size, vast_island / 2))), 1);
}

/// The effort for this step. Small fragments can afford a high one, and must not bring it into a large crash.
TOPPLE_INLINE int settled_effort(const Island& island, int root_effort) {
  const bool large_crash = island.size >= heap_island && island.unrest == Unrest::agitated;
  return large_crash ? min(island.effort, max(root_effort, 4)) : island.effort;
}

/// `excess` is how many times too far a constraint would give way at the base number of substeps. An effort up to
/// `held` is kept with a margin, so that a load near a threshold does not flip it.
TOPPLE_INLINE int effort_for(float excess, int held, int most) {
  int effort = 0;
  for (; excess > (effort < held ? 0.6F : 1) && effort < most; excess *= 0.25F) ++effort;
  return effort;
}

TOPPLE_INLINE void demand_effort(const Parameters& parameters, Island& island, float excess) {
  const int most = island.unrest == Unrest::agitated ? max(affordable_effort(island), island.effort) : effort_levels;
  atomic_raise(island.needed_effort, effort_for(excess, island.effort, min(most, parameters.most_effort)));
}

/// Loads are known only after they act, which is too late when a heavy body is about to crush a light one.
/// `heavy_speed` is the heavier body's own speed toward the other; the light one may have nowhere to go.
TOPPLE_INLINE int effort_for_blow(const Parameters& parameters, float mass_ratio, float heavy_speed, float size) {
  if (mass_ratio < 4 || !(heavy_speed > 0)) return 0;
  // The contact stops it as a damper up to a ratio of 400, and as a spring beyond.
  const float sink =
      heavy_speed * min(mass_ratio / 20, sqrt(mass_ratio)) / (contact_turn * Tempo(parameters, 0).inverse_h);
  return effort_for(square(sink / (0.1F * size)), 0, parameters.most_effort);
}

TOPPLE_INLINE void weigh_contact_load(const WorldView& world, const ContactRow<float>& row, int a, int b, float load,
                                      float radius) {
  const Parameters& parameters = *world.parameters;
  if (parameters.most_effort == 0 || !(load > 0)) return;
  Island& island = world.bodies.islands[world.bodies.parents[b]];
  const float inverse_a = world.bodies.velocities[a].inverse_mass;
  const float inverse_b = world.bodies.velocities[b].inverse_mass;
  const float frequency = (inverse_a > 0 ? contact_turn : stiff_turn) * Tempo(parameters, 0).inverse_h;
  const float gravity = length(parameters.gravity);
  const float height = std::bit_cast<float>(island.height_bits);
  const float most_levels = height / (2 * row.size);
  // In a big heap, a few chains of force carry many times what the weight above them explains. They are left to give.
  const bool in_heap = island.size >= heap_island && inverse_a > 0 && gravity > 0;
  if (in_heap) {
    load = min(load, max(most_levels, 4.0F) * gravity / min(inverse_a, inverse_b));
  }
  const float sink = load / (total_mass(row) * row.firmness * square(frequency));

  // A soft column buckles under its own weight once its total sink times its height reaches its width squared
  // (Greenhill, 1881). The weight borne says how many levels it has; more bodies than that make it several columns
  // wide.
  const float weights = load * max(inverse_a, inverse_b) * inverse_or_zero(gravity);
  const float levels = min(min(weights, size_of(island)), most_levels);
  const float buckling = square(levels / radius) * height / size_of(island);
  float sinking = sink / (allowed_sink * leniency(island, 256) * 2 * row.size);
  // Thin pieces of one weight may sink further into each other there, so that their heap still runs in real time.
  if (in_heap && max(inverse_a, inverse_b) < 4 * min(inverse_a, inverse_b)) sinking = min(sinking, 32.0F);
  demand_effort(parameters, island, max(sinking, sink * buckling));
}

TOPPLE_INLINE void weigh_joint_load(const WorldView& world, int body, float strain) {
  Island& island = world.bodies.islands[world.bodies.parents[body]];
  const float frequency = stiff_turn * Tempo(*world.parameters, 0).inverse_h;
  demand_effort(*world.parameters, island, strain / (square(frequency) * allowed_stretch * leniency(island, 64)));
}

/// Raises at once and lowers slowly.
TOPPLE_INLINE void adapt_effort(Activity& activity, int needed) {
  activity.peak_effort = static_cast<std::uint8_t>(max(activity.peak_effort, needed));
  if (needed <= activity.effort && activity.patience-- > 0) return;
  activity.effort = activity.peak_effort;
  activity.peak_effort = static_cast<std::uint8_t>(needed);
  activity.patience = effort_window;
}

}  // namespace topple
