// The substeps. One schedule serves a thread block, a whole GPU, one CPU core and all of them: only the team differs.
#pragma once

#include "engine/dynamics/bounce.h"
#include "engine/dynamics/joint_kinds.h"
#include "engine/dynamics/relay.h"
#include "engine/dynamics/row_setup.h"

namespace topple {

enum class SolverPhase : std::uint8_t { integrate_velocity, warm_start, bounce, push, integrate_position, relax };
inline constexpr std::array solver_phase_names{"integrate velocity", "warm start", "bounce", "push",
                                               "integrate position", "relax"};

/// `with_joints` leaves the joints' code, which needs many registers, out of scenes that have none.
template <class Team, bool with_joints>
class GroupSolver {
 public:
  TOPPLE_INLINE GroupSolver(const Team& team, const WorldView& world, int index)
      : team_(team),
        world_(world),
        group_(world.solver.groups[index]),
        tempo_(*world.parameters, GroupTable::effort_of(index)),
        first_body_(group_.first_body),
        end_body_(group_.end_body),
        colours_(group_.colours),
        relays_(group_.relays != 0),
        first_phase_(group_.phases[0]),
        overflow_(group_.overflow) {}

  TOPPLE_INLINE void run() {
    const bool bouncy = group_.bouncy != 0 && colours_ != 0;
    for (int substep = 0; substep < tempo_.substeps; ++substep) {
      team_.phase(SolverPhase::integrate_velocity);
      for_bodies([&](int body) { integrate_velocity(world_, body, tempo_); });
      if (substep == 0) {
        team_.phase(SolverPhase::warm_start);
        sweep<Pass::warm_start>();
      }
      if (bouncy) {
        team_.phase(SolverPhase::bounce);
        sweep_bounces(substep);
      }
      team_.phase(SolverPhase::push);
      sweep<Pass::push>();
      team_.phase(SolverPhase::integrate_position);
      for_bodies([&](int body) { integrate_position(world_, body, tempo_); });
      time_ = static_cast<float>(substep + 1) * tempo_.h;
      team_.phase(SolverPhase::relax);
      sweep<Pass::relax>();
    }
  }

 private:
  template <class Fn>
  TOPPLE_INLINE void for_bodies(const Fn& fn) const {
    team_.for_each(first_body_, end_body_, [&](int i) { fn(world_.solver.group_bodies[i]); });
    team_.sync();
  }

  template <Pass pass>
  TOPPLE_INLINE void sweep() const {
    if constexpr (Team::can_relay) {
      relays_ ? sweep_by_relay<pass>() : sweep_by_colour<pass>();
    } else {
      sweep_by_colour<pass>();
    }
    if (is_empty(overflow_)) return;
    team_.for_each(overflow_.first_row, overflow_.end_row,
                   [&](int row) { solve_row<pass, SharedUse>(row, overflow_colour); });
    for_joints(overflow_, [&](int joint) { solve_any_joint<SharedUse>(world_, joint, tempo_, pass, time_); });
    team_.sync();
    for_bodies([&](int body) { merge_shares(world_.bodies, body); });
  }

  template <Pass pass>
  TOPPLE_INLINE void sweep_by_colour() const {
    Phase next = first_phase_;
    for (unsigned left = colours_, i = 1; left != 0; ++i) {
      const Phase phase = next;
      left &= left - 1;
      if (left != 0) next = group_.phases[i];  // read early, so that no phase begins by waiting for it
      team_.for_packs(phase.first_row, phase.end_row, [&](auto at) { solve_pack<pass>(at); });
      for_joints(phase, [&](int joint) { solve_joint<pass, SoleUse>(world_, joint, tempo_, time_); });
      team_.sync();
    }
  }

  /// The rows are dealt round the team across all the colours, so most members are ready and waiting when their turn
  /// comes. None can wait for ever, since each takes its own in the order of the colours.
  template <Pass pass>
  TOPPLE_INLINE void sweep_by_relay() const {
    auto rows = team_.deal(first_phase_.first_row);
    auto joints = team_.deal_from_last(first_phase_.first_joint);
    for (unsigned left = colours_, i = 0; left != 0; left &= left - 1, ++i) {
      const Phase phase = group_.phases[i];
      rows.up_to(phase.end_row, [&](int row) { solve_row<pass, Relay>(row, lowest_bit(left)); });
      if constexpr (with_joints) {
        joints.up_to(phase.end_joint,
                     [&](int row) { solve_joint<pass, Relay>(world_, world_.solver.row_joints[row], tempo_, time_); });
      }
    }
    team_.sync();
  }

  /// They go to the members that the contacts reach last.
  template <class Fn>
  TOPPLE_INLINE void for_joints(const Phase& phase, const Fn& fn) const {
    if constexpr (with_joints) {
      team_.for_each_from_last(phase.first_joint, phase.end_joint, [&](int row) { fn(world_.solver.row_joints[row]); });
    }
  }

  template <Pass pass, class T, class Wait>
  TOPPLE_INLINE void solve_contacts(At<T> at, BodyPair<T>& pair, const Wait& wait) const {
    const SolverArrays& solver = world_.solver;
    const auto& row = solver.rows.get(at);
    RowImpulses<T> impulses = solver.impulses.get(at);
    Relative<T> shift;
    if constexpr (pass != Pass::warm_start) {
      const Shift<T> a = shift_at(pair.a.velocity, gather(world_.bodies.shifts, solver.row_a, at), time_);
      shift = relative(row, a, gather(world_.bodies.shifts, solver.row_b, at));
    }
    solve_contact<pass>(row, pair, shift, tempo_, impulses, wait);
    if constexpr (pass != Pass::warm_start) solver.impulses.set(at, impulses);
  }

  template <Pass pass, class T>
  TOPPLE_INLINE void solve_pack(At<T> at) const {
    const BodyArrays& bodies = world_.bodies;
    const Span<int> a = world_.solver.row_a;
    const Span<int> b = world_.solver.row_b;
    BodyPair<T> pair{{gather(bodies.velocities, a, at), gather(bodies.inertias, a, at)},
                     {gather(bodies.velocities, b, at), gather(bodies.inertias, b, at)}};
    solve_contacts<pass>(at, pair, [] {});
    scatter(bodies.velocities, a, at, pair.a.velocity.inverse_mass > T(0), pair.a.velocity);
    scatter(bodies.velocities, b, at, pair.b.velocity.inverse_mass > T(0), pair.b.velocity);
  }

  template <Pass pass, class Use>
  TOPPLE_INLINE void solve_row(int row, int colour) const {
    Use use(world_.bodies, world_.solver.row_a[row], world_.solver.row_b[row], colour);
    BodyPair<float> pair = use.take();
    solve_contacts<pass>(At<float>{row}, pair, [&] { use.wait_for(pair); });
    use.give_back(pair);
  }

  /// Most substeps have no impact. One look at all the rows shows that, with none of a sweep's syncs.
  TOPPLE_INLINE void sweep_bounces(int substep) const {
    for (int sweep = 0; sweep < most_bounce_sweeps; ++sweep) {
      const int seen = 2 * (substep * most_bounce_sweeps + sweep) + 1;
      const int bounced = seen + 1;
      for_impacts(first_phase_.first_row, overflow_.first_row, sweep,
                  [&](int) { atomic_raise(group_.last_bounce, seen); });
      // A member that is ahead may have raised it further, but only if it got this far.
      if (atomic_read(group_.last_bounce) < seen) return;
      for (unsigned left = colours_, i = 0; left != 0; left &= left - 1, ++i) {
        const Phase phase = group_.phases[i];
        for_impacts(phase.first_row, phase.end_row, sweep, [&](int row) {
          if (bounce(world_, row, tempo_, time_)) atomic_raise(group_.last_bounce, bounced);
        });
      }
      if (atomic_read(group_.last_bounce) < bounced) return;
    }
  }

  template <class Fn>
  TOPPLE_INLINE void for_impacts(int first_row, int end_row, int sweep, const Fn& fn) const {
    team_.for_packs(first_row, end_row, [&](auto at) { for_each_impact(world_, at, tempo_, time_, sweep, fn); });
    team_.sync();
  }

  const Team& team_;
  const WorldView& world_;
  Group& group_;
  Tempo tempo_;
  int first_body_;
  int end_body_;
  unsigned colours_;
  bool relays_;
  Phase first_phase_;
  Phase overflow_;
  float time_ = 0;  ///< since the step began
};

template <bool with_joints>
struct SolveSmallGroup {
  static constexpr auto phase_names = solver_phase_names;
  static constexpr int blocks_per_multiprocessor = with_joints ? 2 : 4;
  WorldView world;

  template <class Team>
  TOPPLE_HD void operator()(const Team& team, int listed) const {
    const int group = world.solver.group_list[listed];
    if (!GroupTable::is_large(group)) GroupSolver<Team, with_joints>(team, world, group).run();
  }
};

template <bool with_joints>
struct SolveLargeGroups {
  static constexpr auto phase_names = solver_phase_names;
  static constexpr int blocks_per_multiprocessor = with_joints ? 1 : 2;
  WorldView world;

  template <class Team>
  TOPPLE_HD void operator()(const Team& team) const {
    const Span<Group> groups = world.solver.groups;
    team.share_out(
        effort_levels, [&](int i) { return TeamJob{groups[i].in_use != 0 ? groups[i].work : 0, &groups[i].arrivals}; },
        [&]<class Part>(const Part& part, int i) { GroupSolver<Part, with_joints>(part, world, i).run(); });
  }
};

TOPPLE_INLINE void finish_joint(const WorldView& world, int index) {
  Link& link = world.joints.links[index];
  const JointState& state = world.joints.states[index];
  if (state.broken != 0) {
    world.end_link(link);
    atomic_add(world.status->broken_joints, 1);
  } else {
    weigh_joint_load(world, Claimants(world, link).b, state.strain);
  }
}

template <bool with_joints, class E>
void solve_groups(E& run, const WorldView& world) {
  const Count groups{world.solver.group_list.size, &world.status->counts.groups};
  run.per_group("solve small islands", groups, SolveSmallGroup<with_joints>{world});
  if (!has_room_for_large_island<E>(world)) return;
  // A relay is quickest with a thread for each row, and a body in a heap has three or four.
  run.together("solve large islands", 4 * world.bodies.count(), SolveLargeGroups<with_joints>{world});
}

template <class E>
void solve(E& run, const WorldView& world) {
  run.stage("solver");
  const Count rows{world.solver.row_contacts.size, &world.status->counts.rows};
  run.for_each("prepare contacts", rows, [=] TOPPLE_HD(int i) { prepare_row(world, i); });
  if (world.joints.any) {
    solve_groups<true>(run, world);
    run.for_each("finish joints", {world.solver.row_joints.size, &world.status->counts.joint_rows},
                 [=] TOPPLE_HD(int i) { finish_joint(world, world.solver.row_joints[i]); });
  } else {
    solve_groups<false>(run, world);
  }
  run.for_each("store forces", rows, [=] TOPPLE_HD(int i) { store_row(world, i); });
}

}  // namespace topple
