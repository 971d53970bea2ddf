// Joins bodies into islands with a lock-free union-find (Jaiganesh and Burtscher, 2018).
// The root is always the lowest-numbered body, whatever the order of the unions. Sleepers keep their island.
#pragma once

#include "engine/collision/reach.h"
#include "engine/world/stages.h"

namespace topple {

/// Shortens the path as it goes. Any ancestor is a valid parent, so stale reads and racing writes do no harm. Reading
/// from the cache matters: in a large island every search ends at the same address.
TOPPLE_INLINE int find_root(Span<int> parents, int body) {
  int parent = cached_read(parents[body]);
  while (parent != body) {
    const int grandparent = cached_read(parents[parent]);
    if (grandparent == parent) return parent;
    cached_write(parents[body], grandparent);
    body = parent;
    parent = grandparent;
  }
  return body;
}

TOPPLE_INLINE void unite(Span<int> parents, int a, int b) {
  for (;;) {
    const int root_a = find_root(parents, a);
    const int root_b = find_root(parents, b);
    const int higher = max(root_a, root_b);
    b = min(root_a, root_b);
    if (higher == b) return;
    a = atomic_swap_if(parents[higher], higher, b);  // what it finds there is never stale
    if (a == higher) return;
  }
}

TOPPLE_INLINE void disturb(const WorldView& world, int body) { atomic_write(world.bodies.activities[body].calm, 0.0F); }

TOPPLE_INLINE void retire_link(const WorldView& world, int constraint) {
  Link& link = world.link(constraint);
  for (const int body : {link.a, link.b}) {
    if (body != world_body) atomic_and(world.bodies.used_colours[body], ~colour_bit(link.colour));
    if (world.bodies.activities[body].life == Life::asleep) disturb(world, body);  // this may have held it up
  }
  link.state = LinkState::unused;
  link.colour = no_colour;
  if (const int contact = constraint - world.joints.links.size; contact >= 0) {
    const Span<int> unused = world.contacts.unused;
    unused[atomic_count(world.status->unused_tail) % unused.size] = contact;
  }
}

TOPPLE_INLINE void link_bodies(const WorldView& world, int constraint) {
  const Link link = world.link(constraint);
  if (link.state == LinkState::unused) return;
  const Life a = world.bodies.activities[link.a].life;
  const Life b = world.bodies.activities[link.b].life;
  if (link.state == LinkState::ended || a == Life::parked || b == Life::parked) {
    retire_link(world, constraint);
  } else if (is_dynamic(a) && is_dynamic(b)) {
    if (a == Life::awake || b == Life::awake || world.just_edited()) unite(world.bodies.parents, link.a, link.b);
  } else if (is_dynamic(b)) {
    if (constraint == grab_joint || is_moving(world, link.a, a)) disturb(world, link.b);
  } else if (is_moving(world, link.b, b)) {
    disturb(world, link.a);
  }
}

/// Returns the body's island, or world_body if it has none.
TOPPLE_INLINE int measure_island(const WorldView& world, int body) {
  const Activity activity = world.bodies.activities[body];
  if (!is_dynamic(activity.life)) return world_body;
  const Span<int> parents = world.bodies.parents;
  int root = body;
  for (int parent = cached_read(parents[root]); parent != root; parent = cached_read(parents[root])) root = parent;
  cached_write(parents[body], root);

  Island& island = world.bodies.islands[root];
  atomic_raise(island.effort, min(activity.effort, world.parameters->most_effort));
  if (world.parameters->most_effort > 0) {
    // Rounded up to three bits, so that most threads of a warp raise it to the same value.
    const Vec3 offset = narrow(world.bodies.placements[body].position - world.bodies.placements[root].position);
    atomic_raise(island.height_bits, std::bit_cast<int>(abs(dot(offset, world.parameters->down))) | 0x1FFFFF);
  }
  if (activity.calm < 1 || world.just_edited()) {
    const float brisk = 0.01F * length(world.parameters->gravity) * world.bodies.properties[body].outer_radius;
    atomic_raise(island.unrest, square(activity.quiet_speed) > brisk ? Unrest::agitated : Unrest::restless);
  }
  return root;
}

/// Consecutive bodies of one island are counted at once, so that CPU threads do not queue at its counter.
TOPPLE_INLINE void measure_islands(const WorldView& world, int first_body, int end_body) {
  int island = world_body;
  int run = 0;
  for (int body = first_body; body <= end_body; ++body, ++run) {
    const int next = body < end_body ? measure_island(world, body) : world_body;
    if (next == island) continue;
    int& size = world.bodies.islands[island].size;
    if (island != world_body && atomic_read(size) < vast_island) run == 1 ? atomic_count(size) : atomic_add(size, run);
    island = next;
    run = 0;
  }
}

/// Islands merge at once, but finding where they have split means starting afresh, which is done only now and then.
TOPPLE_INLINE bool splits_islands(const WorldView& world) {
  return world.status->islands_may_split != 0 && world.status->step % steps_per_split == 0;
}

template <class E>
void find_islands(E& run, const WorldView& world) {
  run.stage("islands");
  const BodyArrays& bodies = world.bodies;
  run.for_each("reset islands", {bodies.count()}, [=] TOPPLE_HD(int i) {
    const bool may_split = splits_islands(world) && world.bodies.activities[i].life != Life::asleep;
    if (may_split || world.just_edited()) world.bodies.parents[i] = i;
    world.bodies.islands[i] = {};
    world.bodies.overflow_counts[i] = 0;
    world.bodies.relay_colours[i] = 0;
  });
  run.for_each("link islands", {world.constraint_count()}, [=] TOPPLE_HD(int i) { link_bodies(world, i); });
  run.for_each("measure islands", {divide_up(bodies.count(), E::lanes)}, [=] TOPPLE_HD(int i) {
    if (i == world_body && splits_islands(world)) world.status->islands_may_split = 0;
    measure_islands(world, i * E::lanes, min((i + 1) * E::lanes, world.bodies.count()));
  });
}

}  // namespace topple
