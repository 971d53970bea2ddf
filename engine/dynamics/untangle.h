// Parts bodies that were placed inside each other.
//
// A solver that pushes such bodies apart also gives them speed, and in a crowd the speeds add up to an explosion. So an
// overlap that a newly placed body is found with is excused: the solver keeps it from deepening, and no more. The
// bodies are moved out of it directly, at a steady pace that leaves their velocities alone.
#pragma once

#include "engine/dynamics/body_pair.h"

namespace topple {

/// A body is moved by no more than this many times its size per second.
inline constexpr float untangling_rate = 3;

/// The overlap to excuse from now on. It never grows.
TOPPLE_INLINE float excused_overlap(float before, float separation, float size) {
  const float overlap = min(before, -separation);
  return overlap > resting_margin * size ? overlap : 0;
}

TOPPLE_INLINE void push_out_of_overlap(const WorldView& world, const Contact& contact, Vec3 normal, int a, int b) {
  const BodyArrays& bodies = world.bodies;
  // Bodies at the very same place all get the same normal. A lean of their own spreads them into a heap, not a column.
  const auto lean = [&](int shift) {
    return static_cast<float>(contact.key * 0x9E3779B97F4A7C15 >> shift & 0xFF) / 128 - 1;
  };
  const Vec3 apart = narrow(bodies.placements[b].position - bodies.placements[a].position);
  const bool coincide = bodies.velocities[a].inverse_mass > 0 && length(apart) < contact.size;
  const Vec3 direction =
      coincide ? normalise(mul_add(Vec3{lean(56), lean(48), lean(40)}, 0.05F * contact.size, apart)) : normal;

  const float distance = min(contact.excused, untangling_rate * contact.size * world.parameters->dt);
  const float total = bodies.velocities[a].inverse_mass + bodies.velocities[b].inverse_mass;
  for (const int body : {a, b}) {
    const float share = bodies.velocities[body].inverse_mass / total;
    if (share == 0) continue;
    add_to_sum(bodies.sums[body], direction * (body == a ? -share * distance : share * distance), {1, 0, 0});
    atomic_write(bodies.activities[body].tangled, 1);
  }
}

/// The move that the body's overlaps ask for. It stays tangled while it has any.
TOPPLE_INLINE Vec3 take_untangling_move(const WorldView& world, int body, Activity& activity) {
  if (activity.tangled == 0) return {};
  const Relative<float> sum = take_sum(world.bodies.sums[body]);
  activity.tangled = sum.angular.x > 0 ? 1 : 0;
  const float most = untangling_rate * world.bodies.properties[body].inner_radius * world.parameters->dt;
  return sum.linear * min(most * inverse_or_zero(length(sum.linear)), 1.0F);
}

}  // namespace topple
