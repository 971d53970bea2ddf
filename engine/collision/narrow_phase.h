// Brings each pair's contact up to date.
#pragma once

#include "engine/collision/near_pairs.h"
#include "engine/collision/pair_kinds.h"
#include "engine/dynamics/effort.h"
#include "engine/dynamics/untangle.h"
#include "engine/world/stages.h"

namespace topple {

/// Whether the bodies have slipped so little, and will, that the points found earlier still serve.
/// The idea is Box3D's contact recycling.
TOPPLE_INLINE bool can_reuse(const WorldView& world, int index) {
  const Contact& contact = world.contacts.records[index];
  const ContactFrame frame = contact.frame;
  if (frame.reuse_within == 0) return false;
  const Link link = world.contacts.links[index];
  const Placement b = world.bodies.placements[link.b];
  const Pose now = relative_pose(world.bodies.placements[link.a], b, frame.pivot);
  const Vec3 anchor = contact.points[0].anchor;
  const float slip = length(now * anchor - frame.b_in_a * anchor);
  const float turn = 2 * length((inverse(frame.b_in_a.rotation) * now.rotation).v);

  const Velocity<float> velocity_a = world.bodies.velocities[link.a];
  const Velocity<float> velocity_b = world.bodies.velocities[link.b];
  const float speed = length(velocity_b.linear - velocity_a.linear);
  const float spin = length(velocity_b.angular - velocity_a.angular);
  const float dt = world.parameters->dt;
  return mul_add(speed, dt, slip) + mul_add(spin, dt, turn) * frame.radius < frame.reuse_within;
}

TOPPLE_INLINE bool needs_update(const WorldView& world, const Pair& pair) {
  if (world.just_edited()) return true;
  const Proxy a = pair.a < 0 ? Proxy{} : world.shapes.proxies[pair.a];
  const Proxy b = world.shapes.proxies[pair.b];
  if (a.moving == 0 && b.moving == 0) return false;
  return pair.contact == no_contact ? a.horizon + b.horizon >= pair.due : !can_reuse(world, pair.contact);
}

TOPPLE_INLINE bool are_jointed(const JointArrays& joints, int a, int b) {
  if (joints.by_body.size == 0 || a == world_body) return false;
  const int fewer = joints.count_on(a) < joints.count_on(b) ? a : b;
  for (int i = joints.first_of_body[fewer]; i < joints.first_of_body[fewer + 1]; ++i) {
    const Link link = joints.links[joints.by_body[i]];
    if (link.state == LinkState::live && link.a + link.b == a + b) return true;
  }
  return false;
}

/// Each old point's force goes to the new point with its id or, failing that, to the nearest, so that the total lasts.
TOPPLE_INLINE void inherit_forces(Contact& contact, const Contact& old) {
  if (dot(contact.normal, old.normal) < 0.7F) return;
  contact.forces = old.forces;
  contact.relief = old.relief;
  contact.forces.normal = {};
  TOPPLE_UNROLL
  for (int from = 0; from < most_points; ++from) {
    if (from >= old.count) break;
    int heir = 0;
    float nearest = huge;
    TOPPLE_UNROLL
    for (int to = 0; to < most_points; ++to) {
      const float distance = length_squared(contact.points[to].anchor - old.points[from].anchor);
      const float rank = contact.ids[to] == old.ids[from] ? -1 : distance;
      if (to < contact.count && rank < nearest) {
        nearest = rank;
        heir = to;
      }
    }
    TOPPLE_UNROLL
    for (int to = 0; to < most_points; ++to) contact.forces.normal[to] += to == heir ? old.forces.normal[from] : 0;
  }
}

/// Halts the step and gives no_contact when all are in use.
TOPPLE_INLINE int take_unused_contact(const WorldView& world) {
  Status& status = *world.status;
  const int place = atomic_count(status.unused_head);
  if (place < status.unused_tail) return world.contacts.unused[place % world.contacts.unused.size];
  atomic_write(status.halt, contacts_full);
  return no_contact;
}

/// From the pair's A to its B, in world axes; zero if the contact bore no load.
TOPPLE_INLINE Vec3 loaded_normal(const WorldView& world, const PairGeometry& geometry, int index) {
  if (index == no_contact || !(world.contacts.records[index].forces.load > 0)) return {};
  const Vec3 normal = world.contacts.records[index].normal;
  return geometry.swaps() ? rotate(geometry.b.body.rotation, -normal) : rotate(geometry.a.body.rotation, normal);
}

/// `normal` is in world axes, from the pair's A to its B.
TOPPLE_INLINE int urgent_effort(const Parameters& parameters, const PairGeometry& pair, Vec3 normal) {
  const Velocity<float>& a = pair.a.velocity;
  const Velocity<float>& b = pair.b.velocity;
  const float heavy = min(a.inverse_mass, b.inverse_mass);
  if (heavy == 0) return 0;
  const float closing = dot(a.linear - b.linear, normal);
  const float heavy_speed = heavy == a.inverse_mass ? dot(a.linear, normal) : -dot(b.linear, normal);
  return effort_for_blow(parameters, max(a.inverse_mass, b.inverse_mass) / heavy, min(heavy_speed, closing),
                         pair.size());
}

/// Returns false, with nothing changed, if there was no room for a new contact.
template <bool general>
TOPPLE_INLINE bool update_contact(const WorldView& world, Pair& pair) {
  const PairGeometry geometry(world, pair);
  const int body_a = geometry.swaps() ? geometry.b.collider.body : geometry.a.collider.body;
  const int body_b = geometry.swaps() ? geometry.a.collider.body : geometry.b.collider.body;
  const bool jointed = are_jointed(world.joints, body_a, body_b);
  if (jointed && pair.contact == no_contact) return true;

  const Sweep found = find_manifold<general>(world, geometry, loaded_normal(world, geometry, pair.contact));
  if (found.manifold.count == 0 || jointed) {
    if (pair.contact != no_contact) world.end_link(world.contacts.links[pair.contact]);
    pair.contact = no_contact;
    pair.due = geometry.due_after(found.gap);
    return true;
  }

  Contact contact = make_contact(geometry, found, world.bodies.activities[body_a].life == Life::fixed);
  contact.key = Word64{static_cast<unsigned>(pair.a) & 0x3FFFFFF} << 24 | static_cast<unsigned>(pair.b);
  if (pair.contact != no_contact) {
    const Contact& old = world.contacts.records[pair.contact];
    inherit_forces(contact, old);
    contact.excused = excused_overlap(old.excused, found.gap, contact.size);
  } else {
    const auto tangled = [&](int body) { return world.bodies.activities[body].tangled != 0; };
    if (tangled(body_a) || tangled(body_b) || world.just_edited())
      contact.excused = excused_overlap(huge, found.gap, contact.size);
    const int index = take_unused_contact(world);
    if (index == no_contact) return false;
    pair.contact = index;
    world.contacts.links[index] = {body_a, body_b, no_colour, LinkState::live, contact.surface.restitution > 0};
  }
  const int urgent = urgent_effort(*world.parameters, geometry, rotate(geometry.a.rotation, found.manifold.normal));
  if (urgent > 0) world.contacts.links[pair.contact].urgent_effort = static_cast<std::uint16_t>(urgent);
  if (contact.excused > 0) contact.frame.reuse_within = 0;
  world.contacts.records[pair.contact] = contact;
  return true;
}

TOPPLE_INLINE bool is_simple(const ShapeArrays& shapes, const Pair& pair) {
  return shapes.all_simple ||
         (pair.a >= 0 && is_simple_pair(shapes.colliders[pair.a].convex.type, shapes.colliders[pair.b].convex.type));
}

/// Strikes each pair off the list when it is done, so that a halted step can resume.
template <bool general>
TOPPLE_INLINE void update_pending_pair(const WorldView& world, int& pending) {
  if (pending < 0) return;
  Pair pair = world.contacts.pairs[pending];
  if (is_simple(world.shapes, pair) == general || !update_contact<general>(world, pair)) return;
  world.contacts.pairs[pending] = pair;
  pending = -1;
}

inline List<int> pending_pairs(const WorldView& world) {
  return {world.contacts.pending_pairs, &world.status->counts.pending_pairs};
}

/// Those of the pending pairs that need the general narrow phase.
inline List<int> near_pairs(const WorldView& world) {
  return {world.contacts.near_pairs, &world.status->counts.near_pairs};
}

/// A CPU's cores would lose more in queueing at the tally than their branches would gain.
template <class E>
constexpr bool sorts_near_pairs = E::lanes == 1;

template <class E>
void sift_pairs(E& run, const WorldView& world) {
  run.stage("narrow phase");
  const Count pairs{world.contacts.pairs.size, &world.status->pairs};
  run.collect("sift pairs", pairs, pending_pairs(world), [=] TOPPLE_HD(int i, Emit<E, int>& emit) {
    if (needs_update(world, world.contacts.pairs[i])) emit(i);
  });
  if (world.shapes.all_simple) return;
  run.collect("find near pairs", pending_pairs(world).count(), near_pairs(world),
              [=] TOPPLE_HD(int i, Emit<E, int>& emit) {
                const int index = world.contacts.pending_pairs[i];
                Pair& pair = world.contacts.pairs[index];
                if (!is_simple(world.shapes, pair) && (pair.contact != no_contact || comes_near(world, pair)))
                  emit(index);
              });
  if constexpr (sorts_near_pairs<E>) sort_by_kind(run, world, near_pairs(world), world.contacts.sorted_near_pairs);
}

struct CollideNearPairs {
  /// Its searches wait on local memory, so registers serve it better than more threads do.
  static constexpr int blocks_per_multiprocessor = 2;

  WorldView world;
  Span<int> pairs;

  TOPPLE_HD void operator()(int i) const { update_pending_pair<true>(world, pairs[i]); }
};

template <class E>
void update_contacts(E& run, const WorldView& world) {
  run.stage("narrow phase");
  const List<int> pending = pending_pairs(world);
  run.for_each("collide primitives", pending.count(),
               [=] TOPPLE_HD(int i) { update_pending_pair<false>(world, pending.items[i]); });
  if (world.shapes.all_simple) return;
  run.for_each(
      "collide hulls and meshes", near_pairs(world).count(),
      CollideNearPairs{world, sorts_near_pairs<E> ? world.contacts.sorted_near_pairs : world.contacts.near_pairs});
}

}  // namespace topple
