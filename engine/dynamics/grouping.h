// Packs the awake islands into groups, and sorts each group's bodies and constraints into the order of solving.
// It is a counting sort: members take tickets, each group lays out its bins, and members go where their tickets say.
#pragma once

#include "engine/dynamics/colouring.h"
#include "engine/dynamics/effort.h"
#include "engine/dynamics/integrator.h"

namespace topple {

inline constexpr int no_row_contact = -1;

/// A relay spares the wait after each colour, but costs more reads. So it suits a world that leaves the device idle,
/// and there the small islands join the large ones' groups, to be solved beside them instead of before them.
TOPPLE_INLINE bool suits_relay(const WorldView& world, int most_relayed) {
  const StepCounts& last = world.status->last_counts;
  return last.any_large_island != 0 && last.rows + last.joint_rows < most_relayed;
}

/// `body` is the root of an island that is not calm.
template <class E>
TOPPLE_INLINE void pack_island(const WorldView& world, int body, bool relay) {
  Island& island = world.bodies.islands[body];
  StepCounts& counts = world.counts();
  island.needed_effort = min(island.urgent_effort, affordable_effort(island));
  island.effort = max(settled_effort(island, world.bodies.activities[body].effort), island.needed_effort);
  const bool large = island.size >= E::large_island;
  if (large) atomic_raise(counts.any_large_island, 1);
  if (large || relay) {
    island.group = island.effort;
  } else {
    // Tiny islands stay beside their neighbours in memory. They are too many to queue at one counter.
    const int place = island.size <= 4 ? body : atomic_add(counts.packed_bodies[island.effort], island.size);
    island.group = GroupTable::small_group(island.effort, place / E::group_bodies);
  }
  int& in_use = world.solver.groups[island.group].in_use;
  if (atomic_read(in_use) == 0 && atomic_swap_if(in_use, 0, 1) == 0) {
    world.solver.group_list[atomic_add(counts.groups, 1)] = island.group;
    world.solver.groups[island.group].relays = relay ? 1 : 0;
  }
}

TOPPLE_INLINE Ticket take_ticket(const WorldView& world, int group, int bin, int member) {
  const int bucket = GroupTable::first_bucket(group) + member / 1024 % GroupTable::buckets_of(group);
  return {bucket * bin_count + bin, atomic_count(world.solver.buckets[bucket].counts[bin])};
}

TOPPLE_INLINE Ticket count_body(const WorldView& world, int body) {
  const Life life = world.bodies.activities[body].life;
  if (!is_dynamic(life)) return {-1};
  const Island island = world.bodies.islands[world.bodies.parents[body]];
  return island.unrest != Unrest::calm ? take_ticket(world, island.group, body_bin, body) : Ticket{-1};
}

TOPPLE_INLINE Ticket count_constraint(const WorldView& world, int constraint, bool relay) {
  const Link link = world.link(constraint);
  if (link.state != LinkState::live) return {-1};
  const Claimants bodies(world, link);
  const Island island = world.bodies.islands[world.bodies.parents[bodies.b]];
  if (island.unrest == Unrest::calm) return {-1};
  if (link.bouncy) atomic_raise(world.solver.groups[island.group].bouncy, 1);
  if (link.colour == overflow_colour) {
    const float a = world.bodies.velocities[link.a].inverse_mass;
    const float b = world.bodies.velocities[link.b].inverse_mass;
    if (a > 0) atomic_add(world.bodies.overflow_counts[link.a], claim_on(a, b));
    if (b > 0) atomic_add(world.bodies.overflow_counts[link.b], claim_on(b, a));
  } else if (relay) {
    // Not `used_colours`: a relay would wait for ever for a colour that is held but not solved.
    for (const int body : {bodies.a, bodies.b}) atomic_or(world.bodies.relay_colours[body], colour_bit(link.colour));
  }
  const int bin = constraint < world.joints.links.size ? first_joint_bin + link.colour : link.colour;
  return take_ticket(world, island.group, bin, constraint);
}

/// A team's job: turns a group's counts into places. Each colour's rows fill whole packs of `lanes`.
template <int lanes>
struct LayOutGroup {
  WorldView world;

  template <class Team>
  TOPPLE_HD void operator()(const Team& team, int listed) const {
    const int index = world.solver.group_list[listed];
    Bucket* buckets = &world.solver.buckets[GroupTable::first_bucket(index)];
    const int bucket_count = GroupTable::buckets_of(index);
    // The first bucket's starts hold the bins' totals until the bins are placed.
    team.for_each(0, bin_count, [&](int bin) {
      int total = 0;
      for (int i = 0; i < bucket_count; ++i) total += buckets[i].counts[bin];
      buckets[0].starts[bin] = total;
    });
    team.sync();
    team.for_each(0, 1, [&](int) { place_bins(index, buckets[0].starts); });
    team.sync();
    team.for_each(0, bin_count, [&](int bin) {
      int next = buckets[0].starts[bin];
      for (int i = 0; i < bucket_count; ++i) {
        buckets[i].starts[bin] = next;
        next += buckets[i].counts[bin];
        buckets[i].counts[bin] = 0;
      }
      for (; bin < first_joint_bin && next % lanes != 0; ++next) world.solver.row_contacts[next] = no_row_contact;
    });
  }

  TOPPLE_INLINE void place_bins(int index, std::array<int, bin_count>& bins) const {
    const std::array<int, bin_count> totals = bins;
    const auto packed = [](int count) { return divide_up(count, lanes) * lanes; };
    int rows = 0;
    int joints = 0;
    TOPPLE_UNROLL
    for (int colour = 0; colour <= overflow_colour; ++colour) {
      rows += packed(totals[colour]);
      joints += totals[first_joint_bin + colour];
    }
    StepCounts& counts = world.counts();
    Group& group = world.solver.groups[index];
    Phase phase{0, atomic_add(counts.rows, rows), 0, atomic_add(counts.joint_rows, joints)};
    bins[body_bin] = atomic_add(counts.awake_bodies, totals[body_bin]);
    group.first_body = bins[body_bin];
    group.end_body = bins[body_bin] + totals[body_bin];

    int phase_count = 0;
    unsigned colours = 0;
    TOPPLE_UNROLL
    for (int colour = 0; colour <= overflow_colour; ++colour) {
      phase = {phase.end_row, phase.end_row + packed(totals[colour]), phase.end_joint,
               phase.end_joint + totals[first_joint_bin + colour]};
      bins[colour] = phase.first_row;
      bins[first_joint_bin + colour] = phase.first_joint;
      if (colour == overflow_colour || is_empty(phase)) continue;
      group.phases[phase_count++] = phase;
      colours |= colour_bit(colour);
    }
    group.overflow = phase;
    group.colours = colours;
    group.work = static_cast<float>(totals[body_bin] + 2 * rows + 4 * joints) *
                 static_cast<float>(1 << GroupTable::effort_of(index));
    group.arrivals = 0;
    group.last_bounce = 0;
    atomic_max(counts.colours, phase_count + (is_empty(phase) ? 0 : 1));
    atomic_max(counts.substeps, world.parameters->base_substeps << GroupTable::effort_of(index));
  }
};

TOPPLE_INLINE void place_member(const WorldView& world, int member) {
  const SolverArrays& solver = world.solver;
  const Ticket ticket = solver.tickets[member];
  if (ticket.counter < 0) return;
  const int place = solver.buckets[ticket.counter / bin_count].starts[ticket.counter % bin_count] + ticket.rank;
  const int constraint = member - world.bodies.count();
  if (constraint < 0) {
    solver.group_bodies[place] = member;
    begin_body_step(world, member);
  } else if (constraint < world.joints.links.size) {
    solver.row_joints[place] = constraint;
  } else {
    solver.row_contacts[place] = constraint - world.joints.links.size;
  }
}

template <class E>
bool has_room_for_large_island(const WorldView& world) {
  return world.bodies.count() > E::large_island;
}

template <class E>
void form_groups(E& run, const WorldView& world) {
  run.stage("grouping");
  const int bodies = world.bodies.count();
  const int most_relayed = has_room_for_large_island<E>(world) ? run.most_relayed() : 0;
  const Count members{bodies + world.constraint_count()};
  // The list of roots is there to be counted: `collect` does that without a queue at the counter.
  const List<int> roots{world.solver.group_bodies, &world.status->counts.islands};
  run.collect("pack islands", {bodies}, roots, [=] TOPPLE_HD(int i, Emit<E, int>& emit) {
    if (world.bodies.islands[i].unrest == Unrest::calm) return;
    pack_island<E>(world, i, suits_relay(world, most_relayed));
    emit(i);
  });
  run.for_each("count members", members, [=] TOPPLE_HD(int i) {
    world.solver.tickets[i] =
        i < bodies ? count_body(world, i) : count_constraint(world, i - bodies, suits_relay(world, most_relayed));
  });
  run.per_group("lay out groups", {world.solver.group_list.size, &world.status->counts.groups},
                LayOutGroup<E::lanes>{world});
  run.for_each("place members", members, [=] TOPPLE_HD(int i) { place_member(world, i); });
}

}  // namespace topple
