// The hash of a world's state. Each record adds its own to a sum, so the order of storage does not matter.
#pragma once

#include <numeric>
#include "engine/compute/buffer.h"
#include "engine/math/hashes.h"
#include "engine/world/world_view.h"

namespace topple {

/// The sum of what `add` has its kernels add to any of many words, which keep threads from queueing at one.
template <class Add>
Word64 sum_of_hashes(Memory& memory, const Add& add) {
  const Buffer<Word64> sums(memory, 1024, pooled);
  sums.fill_bytes(0);
  add(sums.span());
  const std::vector<Word64> parts = sums.read();
  return std::reduce(parts.begin(), parts.end());
}

TOPPLE_INLINE Word64 hash_body(const BodyArrays& bodies, int body) {
  const Placement at = bodies.placements[body];
  const Activity activity = bodies.activities[body];
  Hasher hasher(body);
  hasher.add(at.position);
  for (const Vec3 v : {at.rotation.v, bodies.velocities[body].linear, bodies.velocities[body].angular}) hasher.add(v);
  for (const float x : {at.rotation.w, activity.calm}) hasher.add(x);
  hasher.add(static_cast<int>(activity.life) + 8 * activity.effort);
  return hasher.value();
}

TOPPLE_INLINE Word64 hash_constraint(const WorldView& world, int constraint) {
  const Link link = world.link(constraint);
  if (link.state != LinkState::live) return 0;
  const int index = constraint - world.joints.links.size;
  Hasher hasher(index < 0 ? ~Word64{0} - constraint : world.contacts.records[index].key);
  hasher.add(link.colour);
  if (index < 0) {
    for (const float force : world.joints.states[constraint].forces) hasher.add(force);
  } else {
    const ContactForces& forces = world.contacts.records[index].forces;
    for (const float force : forces.normal) hasher.add(force);
    for (const Vec3 v : {forces.friction, forces.torque}) hasher.add(v);
  }
  return hasher.value();
}

template <class E>
void hash_world(E& run, const WorldView& world, Span<Word64> sums) {
  const int bodies = world.bodies.count();
  run.for_each("hash", {bodies + world.constraint_count()}, [=] TOPPLE_HD(int i) {
    atomic_add(sums[i / 1024 % sums.size],
               i < bodies ? hash_body(world.bodies, i) : hash_constraint(world, i - bodies));
  });
}

}  // namespace topple
