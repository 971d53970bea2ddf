// Kernels that turn the contacts' forces into stresses, and colour the bodies.
#pragma once

#include "engine/world/instances.h"
#include "engine/world/readings.h"

namespace topple {

/// A contact's forces as one, in world axes.
struct ContactLoad {
  Vec3 force;  ///< on B
  Vec3 arm_a;  ///< from each body's frame to the centre of pressure
  Vec3 arm_b;
};

TOPPLE_INLINE ContactLoad load_of(const WorldView& world, int index) {
  const Link link = world.contacts.links[index];
  if (link.state != LinkState::live) return {};
  const Contact& contact = world.contacts.records[index];
  float load = 0;
  Vec3 moment;
  for (int i = 0; i < contact.count; ++i) {
    load += contact.forces.normal[i];
    moment = mul_add(contact.points[i].anchor, contact.forces.normal[i], moment);
  }
  if (!(load > 0)) return {};
  const Placement a = world.bodies.placements[link.a];
  const Placement b = world.bodies.placements[link.b];
  const Vec3 arm_b = rotate(b.rotation, moment * inverse_or_zero(load));
  return {mul_add(rotate(a.rotation, contact.normal), load, contact.forces.friction),
          narrow(b.position - a.position) + arm_b, arm_b};
}

/// Stresses are added in fixed point, so that their order does not matter.
inline constexpr float stress_units_per_pascal = 65536;

TOPPLE_INLINE float stress_of(Span<Word64> sums, int body) {
  return abs(static_cast<float>(static_cast<std::int64_t>(sums[body]))) / stress_units_per_pascal;
}

/// A body's mean stress tensor is the sum of arm times force over its volume (Love and Weber). This is its trace.
template <class E>
void sum_stresses(E& run, const WorldView& world, Span<float> volumes, Span<Word64> sums) {
  run.for_each("clear stresses", {sums.size}, [=] TOPPLE_HD(int i) { sums[i] = 0; });
  run.for_each("sum stresses", {world.contacts.links.size}, [=] TOPPLE_HD(int i) {
    const ContactLoad load = load_of(world, i);
    if (load.force == Vec3{}) return;
    const auto add = [&](int body, float work) {
      if (!is_dynamic(world.bodies.activities[body].life)) return;
      const float units = clamp(work * inverse_or_zero(volumes[body]) * stress_units_per_pascal, -1e17F, 1e17F);
      atomic_add(sums[body], static_cast<Word64>(static_cast<std::int64_t>(units)));
    };
    add(world.contacts.links[i].a, dot(load.arm_a, load.force));
    add(world.contacts.links[i].b, -dot(load.arm_b, load.force));
  });
}

/// `bits` are those of a Peaks, and start as zeros. Floats that are not negative have the order of their bits.
template <class E>
void find_peaks(E& run, const WorldView& world, Span<Word64> stresses, Span<int> bits) {
  const int bodies = world.bodies.count();
  run.for_each("find peaks", {bodies + world.contacts.links.size}, [=] TOPPLE_HD(int i) {
    const auto raise = [&](int peak, float value) {
      const int raised = std::bit_cast<int>(clamp(value, 0.0F, huge));
      if (raised > atomic_read(bits[peak])) atomic_max(bits[peak], raised);
    };
    if (i >= bodies) {
      raise(2, length(load_of(world, i - bodies).force));
    } else if (is_dynamic(world.bodies.activities[i].life)) {
      raise(0, length(world.bodies.velocities[i].linear));
      raise(1, stress_of(stresses, i));
    }
  });
}

TOPPLE_INLINE Colour tint_of(const BodyArrays& bodies, int body, const Tint& tint, Span<Word64> stresses) {
  if (tint.by == TintBy::speed) return heat_colour(length(bodies.velocities[body].linear) / tint.top);
  if (tint.by == TintBy::stress) return heat_colour(stress_of(stresses, body) / tint.top);
  const Colour colour = distinct_colour(bodies.parents[body]);
  return bodies.activities[body].life == Life::asleep ? colour >> 1 & 0x7F7F7F : colour;
}

template <class E>
void write_tinted_instances(E& run, const BodyArrays& bodies, Instance* destination, float blend, Tint tint,
                            Span<Word64> stresses) {
  run.for_each("write tinted instances", {bodies.count() - 1}, [=] TOPPLE_HD(int i) {
    Instance instance = instance_of(bodies, i + 1, blend);
    if (tint.by != TintBy::nothing && is_dynamic(bodies.activities[i + 1].life)) {
      instance.colour = 0xFF000000 | tint_of(bodies, i + 1, tint, stresses);
    }
    destination[i] = instance;
  });
}

}  // namespace topple
