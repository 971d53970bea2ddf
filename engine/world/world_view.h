// All of a world's memory, as the kernels see it.
#pragma once

#include "engine/collision/contact.h"
#include "engine/collision/hull.h"
#include "engine/collision/triangle.h"
#include "engine/compute/tiles.h"
#include "engine/dynamics/body.h"
#include "engine/dynamics/contact_row.h"
#include "engine/dynamics/group.h"
#include "engine/dynamics/joint.h"
#include "engine/spatial/box_tree.h"

namespace topple {

/// What the host may change between steps. It lives in a buffer, so that a recorded step stays valid.
struct Parameters {
  Vec3 gravity;
  float dt = 0;
  int base_substeps = 0;
  int most_effort = 0;
  int sleep = 0;
  int ground = 0;
  Vec3 down;           ///< along gravity, or zero
  float abyss = huge;  ///< a body this far along `down` has fallen off the world
  /// In this step, which follows an edit, everything wakes and no contact is reused.
  std::int64_t edited_step = -1;
};

inline constexpr int moved_sampling = 61;

/// Counters that are zero when a step begins.
struct StepCounts {
  int moved = 0;          ///< 1 if any collider left its padded box
  int moved_samples = 0;  ///< how many did, counting one collider in `moved_sampling`
  int stirring = 0;       ///< 1 if any body was moving when the step began
  int next_pairs = 0;
  int pending_pairs = 0;
  int near_pairs = 0;
  int crowded_pieces = 0;
  int uncoloured = 0;
  int last_lost_round = 0;
  int groups = 0;
  int rows = 0;
  int joint_rows = 0;
  int awake_bodies = 0;
  int islands = 0;
  int colours = 0;
  int substeps = 0;
  int any_large_island = 0;
  std::array<int, effort_levels> packed_bodies{};
};

// The values of Status::halt.
inline constexpr int pairs_full = 1;
inline constexpr int contacts_full = 2;

/// The host reads this after each step, but late.
struct Status {
  std::int64_t step = 0;
  int halt = 0;
  int pairs = 0;
  /// The unused contacts are a ring, taken from at the head and returned to at the tail.
  int unused_head = 0;
  int unused_tail = 0;
  int islands_may_split = 0;  ///< 1 from when a link ends until the islands have been found afresh
  int parked_bodies = 0;
  int broken_joints = 0;
  StepCounts counts;
  StepCounts last_counts;
};

struct BodyArrays {
  Span<Placement> placements;
  Span<Placement> previous_placements;
  Span<Velocity<float>> velocities;
  Span<BodyProperties> properties;
  Span<Activity> activities;
  Span<Appearance> appearances;
  Span<int> parents;  ///< toward the island's lowest-numbered body
  Span<unsigned> used_colours;
  Span<float> charges;
  // The rest lasts for one step.
  Span<Inertia<float>> inertias;
  Span<Shift<float>> shifts;
  Span<Coasting<float>> coastings;
  Span<Quat> turns;  ///< since the step began, in the body's own axes
  Span<Vec3> start_velocities;
  Span<MotionSum> sums;
  Span<Island> islands;
  Span<int> overflow_counts;
  Span<unsigned> relay_colours;  ///< of its constraints, if they are solved by relay
  Span<std::array<Word64, 2>> claims;
  Span<Push> pushes;    ///< zero at first, and each medium adds its own
  bool pushed = false;  ///< a medium is active; without one, `pushes` is not read

  [[nodiscard]] TOPPLE_INLINE int count() const { return placements.size; }
};

struct ShapeArrays {
  Span<Collider> colliders;
  Span<Proxy> proxies;
  Span<Aabb> padded;
  Span<Aabb> next_padded;
  Span<std::uint8_t> moved;
  BoxTree tree;  ///< over `next_padded`
  HullTable hulls;
  Span<Triangle> triangles;  ///< of all static meshes, in world space
  Span<int> triangle_colliders;
  BoxTree triangle_tree;
  bool all_simple = true;  ///< no hull, cylinder or triangle, so the general narrow phase is not launched
};

struct ContactArrays {
  Span<Pair> pairs;
  Span<Pair> next_pairs;
  Span<int> pending_pairs;
  Span<Contact> records;
  Span<Link> links;
  Span<int> unused;
  Span<int> near_pairs;
  Span<int> sorted_near_pairs;  ///< on the GPU
  Span<int> kind_tally;         ///< how many of those are of each kind, and then where the next of each goes
  Span<Crowd> crowds;           ///< for each collider
  Span<BestBids> best_bids;
};

struct JointArrays {
  Span<JointSetup> setups;
  Span<JointState> states;
  Span<Link> links;
  /// The joints of body i are by_body[first_of_body[i]] up to by_body[first_of_body[i + 1]].
  Span<int> first_of_body;
  Span<int> by_body;
  bool any = false;  ///< a scene's joint or a grab; without one the solver is launched in a leaner form

  [[nodiscard]] TOPPLE_INLINE int count_on(int body) const {
    return by_body.size == 0 ? 0 : first_of_body[body + 1] - first_of_body[body];
  }
};

struct SolverArrays {
  Span<int> uncoloured;
  GroupTable table;
  Span<Group> groups;
  Span<int> group_list;
  Span<Bucket> buckets;
  Span<Ticket> tickets;
  Span<int> group_bodies;
  Span<int> row_joints;
  Span<int> row_contacts;
  Span<int> row_a;
  Span<int> row_b;
  Tiles<ContactRow> rows;
  Tiles<RowImpulses> impulses;
};

struct WorldView {
  const Parameters* parameters = nullptr;
  Status* status = nullptr;
  BodyArrays bodies;
  ShapeArrays shapes;
  ContactArrays contacts;
  JointArrays joints;
  SolverArrays solver;

  [[nodiscard]] TOPPLE_INLINE StepCounts& counts() const { return status->counts; }
  [[nodiscard]] TOPPLE_INLINE bool just_edited() const { return parameters->edited_step == status->step; }

  TOPPLE_INLINE void end_link(Link& link) const {
    link.state = LinkState::ended;
    atomic_raise(status->islands_may_split, 1);
  }

  /// Constraints are numbered with the joints first, then the contacts.
  [[nodiscard]] TOPPLE_INLINE int constraint_count() const { return joints.links.size + contacts.links.size; }
  [[nodiscard]] TOPPLE_INLINE Link& link(int constraint) const {
    return constraint < joints.links.size ? joints.links[constraint] : contacts.links[constraint - joints.links.size];
  }
};

}  // namespace topple
