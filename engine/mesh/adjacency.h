// The companion of a half-edge from a to b is the lowest-numbered one from b to a.
//
// Every half-edge that ends at a point comes just before one that leaves it, so a point's star holds all that is needed
// to pair the half-edges that leave it, and one thread does that in registers. Only the edges at crowded points, such
// as poles, are sorted, so that no input costs more than a sort.
#pragma once

#include "engine/compute/ranks.h"
#include "engine/math/bisection.h"
#include "engine/mesh/mesh.h"

namespace topple::mesh {

template <class E>
StarView stars_of(E& run, Topology& topology) {
  if (topology.stars) return topology.stars->view();
  Stars made{{run, topology.counts.points, pooled}, {run, topology.counts.half_edges, pooled}};
  made.heads.fill_bytes(0xFF);
  const StarView stars = made.view();
  const Span<int> starts = topology.starts.span();
  run.for_each("link stars", {starts.size},
               [=] TOPPLE_HD(int edge) { stars.links[edge] = atomic_swap(stars.heads[starts[edge]], edge); });
  topology.stars = std::move(made);
  return stars;
}

struct PairingTally {
  int boundary_edges;
  int flawed;
  int crowded;
};

struct Pairing {
  Loops loops;
  Span<int> companions;
  Span<EdgeFlaw> flaws;
  PairingTally* tally;

  /// `along` counts the half-edges that run the same way, this one included, and `against` those that run back.
  TOPPLE_INLINE void settle(int edge, int companion, int along, int against, bool collapsed) const {
    companions[edge] = companion;
    if (against == 0) atomic_count(tally->boundary_edges);
    if (along == 1 && against <= 1 && !collapsed) return;
    flaws[edge] = collapsed ? EdgeFlaw::collapsed : (along + against > 2 ? EdgeFlaw::non_manifold : EdgeFlaw::flipped);
    atomic_raise(tally->flawed, 1);
  }
};

struct PairAtPoint {
  static constexpr int most_spokes = 8;

  Pairing pairing;
  StarView stars;
  Span<std::uint8_t> crowded;

  TOPPLE_INLINE void operator()(int point) const {
    std::array<int, most_spokes> leaving{};
    int count = 0;
    int edge = stars.heads[point];
    TOPPLE_UNROLL
    for (int i = 0; i < most_spokes; ++i) {
      if (edge == none) break;
      leaving[i] = edge;
      edge = stars.links[edge];
      ++count;
    }
    crowded[point] = edge != none ? 1 : 0;
    if (edge != none) {
      atomic_raise(pairing.tally->crowded, 1);
    } else if (count > 4) {
      pair<most_spokes>(point, leaving, count);
    } else {
      pair<4>(point, leaving, count);
    }
  }

  template <int room>
  TOPPLE_INLINE void pair(int point, const std::array<int, most_spokes>& leaving, int count) const {
    const Loops& loops = pairing.loops;
    std::array<int, room> ahead{};
    std::array<int, room> behind{};
    std::array<int, room> arriving{};
    TOPPLE_UNROLL
    for (int i = 0; i < room; ++i) {
      ahead[i] = behind[i] = none;
      if (i >= count) continue;
      const Loop loop = loops.of_edge(leaving[i]);
      arriving[i] = loop.previous(leaving[i]);
      ahead[i] = loops.starts[loop.next(leaving[i])];
      behind[i] = loops.starts[arriving[i]];
    }
    TOPPLE_UNROLL
    for (int i = 0; i < room; ++i) {
      if (i >= count) break;
      int lowest = std::numeric_limits<int>::max();
      int along = 0;
      int against = 0;
      TOPPLE_UNROLL
      for (int j = 0; j < room; ++j) {
        along += ahead[j] == ahead[i] ? 1 : 0;
        against += behind[j] == ahead[i] ? 1 : 0;
        lowest = behind[j] == ahead[i] ? min(lowest, arriving[j]) : lowest;
      }
      pairing.settle(leaving[i], against > 0 ? lowest : none, along, against, ahead[i] == point);
    }
  }
};

template <class E>
void pair_by_sorting(E& run, const Pairing& pairing, Span<std::uint8_t> crowded) {
  const Loops loops = pairing.loops;
  const Ranks ranks = rank_where(run, "find crowded edges", loops.starts.size, [=] TOPPLE_HD(int edge) {
    return (crowded[loops.starts[edge]] | crowded[loops.end_of(edge)]) != 0;
  });
  const int count = ranks.read_total();
  const Buffer<Word64> key_buffer(run, count, pooled);
  const Buffer<int> edge_buffer(run, count, pooled);
  const Buffer<std::byte> scratch(run, run.sort_scratch_size(count), pooled);
  const RankView chosen = ranks.view();
  const Span<Word64> keys = key_buffer.span();
  const Span<int> edges = edge_buffer.span();
  const int bits = highest_bit(crowded.size) + 1;
  run.for_each("key crowded edges", {loops.starts.size}, [=] TOPPLE_HD(int edge) {
    if (!chosen.has(edge)) return;
    keys[chosen.rank(edge)] = static_cast<Word64>(loops.starts[edge]) << bits | loops.end_of(edge);
    edges[chosen.rank(edge)] = edge;
  });
  const SortedPairs<Word64> sorted = run.sort("sort crowded edges", keys, edges, scratch.span(), 2 * bits);
  run.for_each("pair crowded edges", {count}, [=] TOPPLE_HD(int i) {
    const Word64 key = sorted.keys[i];
    const auto from = static_cast<int>(key >> bits);
    if (crowded[from] == 0) return;
    const Word64 back = (key & ((Word64{1} << bits) - 1)) << bits | from;
    const int first = first_not_below(sorted.keys, back);
    const int against = first_not_below(sorted.keys, back + 1) - first;
    const int along = first_not_below(sorted.keys, key + 1) - first_not_below(sorted.keys, key);
    pairing.settle(sorted.values[i], against > 0 ? sorted.values[first] : none, along, against, back == key);
  });
}

template <class E>
const Adjacency& adjacency_of(E& run, Topology& topology) {
  if (topology.adjacency) return *topology.adjacency;
  const StarView stars = stars_of(run, topology);
  const int edges = topology.counts.half_edges;
  Adjacency made{{run, edges, pooled}, {run, edges, pooled}};
  const Buffer<std::uint8_t> crowded(run, topology.counts.points, pooled);
  const Buffer<PairingTally> tallies(run, 1, pooled);
  made.flaws.fill_bytes(0);
  tallies.fill_bytes(0);
  const Pairing pairing{topology.loops(), made.companions.span(), made.flaws.span(), tallies.data()};
  run.for_each("pair half-edges", {crowded.size()}, PairAtPoint{pairing, stars, crowded.span()});
  PairingTally tally = tallies.read(0);
  if (tally.crowded != 0) {
    pair_by_sorting(run, pairing, crowded.span());
    tally = tallies.read(0);
  }
  made.boundary_edges = tally.boundary_edges;
  if (tally.flawed == 0) made.flaws.reset(0);
  return topology.adjacency.emplace(std::move(made));
}

}  // namespace topple::mesh
