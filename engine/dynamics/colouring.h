// Gives each constraint a colour that no other constraint of its dynamic bodies has.
//
// Constraints keep their colours from step to step. The new ones, and those that could move to an earlier colour,
// compete in rounds (Jones and Plassmann, 1993): each claims its bodies with a priority hashed from its key, and one
// that wins both takes the first colour that both have free. Keys name pairs, not storage, so the result is the same
// on every back end.
#pragma once

#include "engine/world/stages.h"

namespace topple {

/// What has no colour after these goes to the overflow colour, and tries again in the next step.
inline constexpr int colouring_rounds = 64;

/// A bijection on 56 bits, so that no two priorities tie; the round stands above it, so old claims always lose.
TOPPLE_INLINE Word64 claim_priority(const WorldView& world, int constraint, int round) {
  constexpr Word64 mask = (Word64{1} << 56) - 1;
  const int contact = constraint - world.joints.links.size;
  Word64 bits = contact < 0 ? Word64{1} << 52 | constraint : world.contacts.records[contact].key;
  bits = (bits + Word64{0x632BE59BD9B4E019} * round) * 0x9E3779B97F4A7C15 & mask;
  bits = (bits ^ bits >> 29) * 0xBF58476D1CE4E5B9 & mask;
  return static_cast<Word64>(round) << 56 | bits;
}

/// The dynamic bodies of a constraint; the same one twice if it has only one.
struct Claimants {
  int a;
  int b;

  TOPPLE_INLINE Claimants(const WorldView& world, const Link& link)
      : a(is_dynamic(world.bodies.activities[link.a].life) ? link.a : link.b),
        b(is_dynamic(world.bodies.activities[link.b].life) ? link.b : link.a) {}

  /// The best colour open to the constraint. Contacts with the static world count from the end.
  [[nodiscard]] TOPPLE_INLINE int best_colour(const WorldView& world, int constraint, int current) const {
    const bool last = a == b && constraint >= world.joints.links.size;
    const unsigned unused = ~(world.bodies.used_colours[a] | world.bodies.used_colours[b]) | colour_bit(current);
    const unsigned open = unused & (last ? static_colours : dynamic_colours);
    if (open == 0) return overflow_colour;
    return last ? highest_bit(open) : lowest_bit(open);
  }
};

/// Whether the link joins an island that is solved in this step.
TOPPLE_INLINE bool is_awake(const WorldView& world, const Claimants& bodies) {
  return world.bodies.islands[world.bodies.parents[bodies.b]].unrest != Unrest::calm;
}

struct ColourConstraints {
  WorldView world;

  template <class Team>
  TOPPLE_HD void operator()(const Team& team) const {
    const int count = world.counts().uncoloured;
    if (count == 0) return;
    team.for_each(0, count, [&](int i) {
      const int constraint = world.solver.uncoloured[i];
      claim(constraint, Claimants(world, world.link(constraint)), 1);
    });
    for (int round = 1; round <= colouring_rounds; ++round) {
      team.sync();
      if (atomic_read(world.counts().last_lost_round) < round - 1) break;
      team.for_each(0, count, [&](int i) { compete(world.solver.uncoloured[i], round); });
    }
  }

  /// Rounds use the two claims of a body in turn, so one round's losers can claim while its winners still read.
  TOPPLE_INLINE void claim(int constraint, const Claimants& bodies, int round) const {
    const Word64 priority = claim_priority(world, constraint, round);
    atomic_max(world.bodies.claims[bodies.a][round % 2], priority);
    atomic_max(world.bodies.claims[bodies.b][round % 2], priority);
  }

  TOPPLE_INLINE void compete(int& constraint, int round) const {
    if (constraint < 0) return;
    Link& link = world.link(constraint);
    const Claimants bodies(world, link);
    const Word64 priority = claim_priority(world, constraint, round);
    if (world.bodies.claims[bodies.a][round % 2] == priority && world.bodies.claims[bodies.b][round % 2] == priority) {
      recolour(constraint, bodies);
      constraint = -1;
    } else if (round < colouring_rounds) {
      claim(constraint, bodies, round + 1);
      atomic_raise(world.counts().last_lost_round, round);
    } else if (link.colour == no_colour) {
      link.colour = overflow_colour;
    }
  }

  TOPPLE_INLINE void recolour(int constraint, const Claimants& bodies) const {
    Link& link = world.link(constraint);
    const int colour = bodies.best_colour(world, constraint, link.colour);
    for (const int body : {bodies.a, bodies.b}) {
      unsigned& used = world.bodies.used_colours[body];
      used = (used & ~colour_bit(link.colour)) | colour_bit(colour);
    }
    link.colour = colour;
  }
};

template <class E>
void colour_constraints(E& run, const WorldView& world) {
  run.stage("colouring");
  const List<int> uncoloured{world.solver.uncoloured, &world.status->counts.uncoloured};
  run.collect("list uncoloured", {world.constraint_count()}, uncoloured, [=] TOPPLE_HD(int i, Emit<E, int>& emit) {
    const Link link = world.link(i);
    if (link.state != LinkState::live) return;
    // Passed on here because this is the first pass over the links that knows their islands.
    if (link.urgent_effort > 0) {
      atomic_raise(world.bodies.islands[world.bodies.parents[link.b]].urgent_effort, link.urgent_effort);
      world.link(i).urgent_effort = 0;
    }
    const Claimants bodies(world, link);
    if (is_awake(world, bodies) && bodies.best_colour(world, i, link.colour) != link.colour) emit(i);
  });
  run.together("colour", world.bodies.count(), ColourConstraints{world});
}

}  // namespace topple
