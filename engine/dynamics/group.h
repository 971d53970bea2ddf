// Islands, and the groups of islands that are solved together.
#pragma once

#include <array>

#include "engine/collision/contact.h"

namespace topple {

/// An island takes 2^effort times the base number of substeps.
inline constexpr int effort_levels = 7;
inline constexpr int steps_per_split = 8;
/// Island sizes are counted up to this and no further.
inline constexpr int vast_island = 4096;

/// Plain integers, for atomics.
struct Unrest {
  static constexpr int calm = 0;  ///< ready to sleep
  static constexpr int restless = 1;
  static constexpr int agitated = 2;  ///< falling, sliding or flying
};

/// Kept at the index of the island's lowest-numbered body.
struct alignas(32) Island {
  int size = 0;
  int unrest = Unrest::calm;  ///< of its least calm body
  int effort = 0;             ///< the most that its bodies ask for
  int height_bits = 0;        ///< a float: how far its bodies reach along gravity from the root, rounded coarsely
  int group = 0;
  int needed_effort = 0;
  int urgent_effort = 0;
  int unused = 0;
};

/// One colour's constraints: no two share a dynamic body.
struct alignas(16) Phase {
  int first_row = 0;
  int end_row = 0;
  int first_joint = 0;
  int end_joint = 0;
};

TOPPLE_INLINE bool is_empty(const Phase& phase) {
  return phase.first_row == phase.end_row && phase.first_joint == phase.end_joint;
}

/// Whole islands of one effort. Small islands are packed into many groups, each for one thread block or CPU core;
/// the large ones of each effort form one group, for the whole device. The packing has no effect on the result.
struct Group {
  int in_use = 0;
  int bouncy = 0;
  int relays = 0;       ///< whether its sweeps go by relay: see relay.h
  int last_bounce = 0;  ///< rises when an impact is seen, and again when it bounces
  int first_body = 0;
  int end_body = 0;
  unsigned colours = 0;   ///< a bit for each that has a phase
  float work = 0;         ///< in proportion to its time, were the whole device at it
  unsigned arrivals = 0;  ///< for TeamJob
  Phase overflow;
  std::array<Phase, colour_count> phases;
};

// A group's members are sorted into bins: the contacts of each colour, the joints of each colour, and the bodies.
inline constexpr int first_joint_bin = colour_count + 1;
inline constexpr int body_bin = 2 * first_joint_bin;
inline constexpr int bin_count = body_bin + 1;

struct Bucket {
  std::array<int, bin_count> counts;
  std::array<int, bin_count> starts;
};

/// A large group counts in this many buckets, so that its threads do not all queue at the same counters.
inline constexpr int large_group_buckets = 32;

/// Numbers the groups and their buckets. The first `effort_levels` groups are the large ones.
struct GroupTable {
  int small_per_effort = 0;

  [[nodiscard]] TOPPLE_INLINE int group_count() const { return effort_levels * (small_per_effort + 1); }
  [[nodiscard]] TOPPLE_INLINE int bucket_count() const { return first_bucket(group_count()); }

  TOPPLE_INLINE static int small_group(int effort, int index) { return (index + 1) * effort_levels + effort; }
  TOPPLE_INLINE static int effort_of(int group) { return group % effort_levels; }
  TOPPLE_INLINE static bool is_large(int group) { return group < effort_levels; }
  TOPPLE_INLINE static int buckets_of(int group) { return is_large(group) ? large_group_buckets : 1; }
  TOPPLE_INLINE static int first_bucket(int group) {
    return is_large(group) ? group * large_group_buckets : group + effort_levels * (large_group_buckets - 1);
  }
};

/// Where a body, contact or joint was counted.
struct alignas(8) Ticket {
  int counter = 0;  ///< bucket * bin_count + bin, or -1 for what is not solved in this step
  int rank = 0;
};

}  // namespace topple
