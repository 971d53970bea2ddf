// Sorts the general narrow phase's pairs by kind, so that the threads of a warp mostly take the same branches.
#pragma once

#include "engine/world/world_view.h"

namespace topple {

/// The two shapes, and the number of points that the pair had: that tells a corner from an edge from a face.
TOPPLE_INLINE int kind_of_pair(const WorldView& world, int index) {
  const Pair pair = world.contacts.pairs[index];
  const auto type_of = [&](int collider) { return static_cast<int>(world.shapes.colliders[collider].convex.type); };
  const int points = pair.contact == no_contact ? 0 : min(world.contacts.records[pair.contact].count, 3);
  return ((pair.a < 0 ? 0 : type_of(pair.a)) * 5 + type_of(pair.b) - 1) * 4 + points;
}

/// The order within a kind is left to chance, and no result depends on it.
template <class E>
void sort_by_kind(E& run, const WorldView& world, const List<int>& pairs, Span<int> sorted) {
  const Span<int> tally = world.contacts.kind_tally;
  run.fill(tally.data, 0, sizeof(int) * pair_kinds);
  run.for_each("count kinds", pairs.count(),
               [=] TOPPLE_HD(int i) { atomic_count(tally[kind_of_pair(world, pairs.items[i])]); });
  run.for_each("place kinds", {pair_kinds}, [=] TOPPLE_HD(int kind) {
    int first = 0;
    TOPPLE_UNROLL
    for (int other = 0; other < pair_kinds; ++other) first += other < kind ? tally[other] : 0;
    tally[pair_kinds + kind] = first;
  });
  run.for_each("sort near pairs", pairs.count(), [=] TOPPLE_HD(int i) {
    sorted[atomic_count(tally[pair_kinds + kind_of_pair(world, pairs.items[i])])] = pairs.items[i];
  });
}

}  // namespace topple
