// Water, by smoothed particle hydrodynamics with a stiff equation of state and the cubic spline kernel.
// The sums are written for one particle, or for a pack of them on the CPU (water_packs.h).
#pragma once

#include "engine/particles/particle_view.h"

namespace topple::particle {

template <template <class> class Record>
TOPPLE_INLINE Record<float> load(Span<Record<float>> records, At<float> at) {
  return records[at.index];
}

template <class Visit>
TOPPLE_INLINE void for_each_listed(const ParticleView& view, At<float> at, const Visit& visit) {
  const int end = view.quartets[at.index];
  Quartet next = view.water_lists.at(at.index, 0);
  for (int k = 1; k <= end; ++k) {
    const Quartet quartet = next;
    if (k < end) next = view.water_lists.at(at.index, k);  // read early, since it comes from far off
    TOPPLE_UNROLL
    for (int member = 0; member < 4; ++member) visit(At<float>{quartet.members[member]});
  }
}

/// The spline is the difference of two cubes: of `outer`, which falls from 1 at no distance to 0 at the water's reach,
/// and of `inner`, which does so in half the distance.
template <class T>
struct Closeness {
  T outer;
  T inner;
  T inverse_distance;
};

template <class T>
TOPPLE_INLINE Closeness<T> closeness(Vector3<T> apart, const Recipe& recipe) {
  const T squared = length_squared(apart);
  const T inverse = rough_inverse_root(squared);
  const T distance = squared * inverse;
  return {max(mul_add(distance, T(-recipe.per_spacing / water_reach), T(1)), T(0)),
          max(mul_add(distance, T(-2 * recipe.per_spacing / water_reach), T(1)), T(0)), inverse};
}

/// Adds the spline, which is 1 at no distance, to `sum`.
template <class T>
TOPPLE_INLINE T add_kernel(const Closeness<T>& close, T sum) {
  return mul_add(square(close.outer), close.outer + close.outer, mul_add(square(close.inner), -close.inner, sum));
}

/// The particle itself counts as 1.
template <class T>
TOPPLE_INLINE T sum_density(const ParticleView& view, const Swarm& swarm, At<T> at) {
  const Vector3<T> position = load(swarm.spots, at).position;
  T density = 1;
  for_each_listed(view, at, [&](const auto& other) {
    density = add_kernel(closeness(position - load(swarm.spots, other).position, view.recipe), density);
  });
  return density;
}

/// Water takes no tension. It resists a quick squeeze more than a lasting one, which damps the sound that a deep pool
/// would otherwise ring with.
TOPPLE_INLINE float pressure_of(float density, float usual_density, const Recipe& recipe) {
  const float excess = mul_add(density - usual_density, recipe.bulk_damping, density - recipe.rest_density);
  // A sudden squeeze is capped, or corners would spit drops to many times the water's height.
  const float most = min(usual_density - recipe.rest_density + recipe.sudden_excess, recipe.rest_density / 2);
  return clamp(excess, 0.0F, most) * recipe.stiffness;
}

/// The change of velocity from pressure and viscosity, which both act along the line between two particles and so keep
/// momentum and angular momentum.
template <bool with_sand, class T>
TOPPLE_INLINE Vector3<T> sum_water_forces(const ParticleView& view, const Swarm& swarm, At<T> at) {
  const Recipe& recipe = view.recipe;
  const auto water_pressure = [](T pressure) { return with_sand ? max(pressure, T(0)) : pressure; };
  const Vector3<T> position = load(swarm.spots, at).position;
  const Flow<T> own = load(swarm.flows, at);
  Vector3<T> change{T(0), T(0), T(0)};
  for_each_listed(view, at, [&](const auto& other) {
    const Vector3<T> apart = position - load(swarm.spots, other).position;
    const Flow<T> flow = load(swarm.flows, other);
    const auto [outer, inner, inverse_distance] = closeness(apart, recipe);
    T push = water_pressure(own.pressure) + water_pressure(flow.pressure);
    // Eddies too small to resolve add a viscosity that grows with the rate of strain.
    const T strain = dot(own.velocity - flow.velocity, apart);
    const T viscosity = mul_add(abs(strain), T(recipe.eddy_viscosity), T(recipe.viscosity));
    push = mul_add(-strain, min(viscosity, T(recipe.top_viscosity)), push);
    // Spray has no pressure to keep its particles out of each other.
    push = mul_add(max(inner - T(0.15F), T(0)), T(recipe.parting), push);
    change = mul_add(apart, push * (mul_add(outer, outer, -square(inner)) * inverse_distance), change);
  });
  return change * T(recipe.spacing);
}

/// What a wall adds to the density at `distance` spacings, and how fast that falls, as a third. At half a spacing they
/// are those of the lattice carried on behind it.
struct WallKernel {
  float density;
  float slope;
};

TOPPLE_INLINE WallKernel wall_kernel(float distance) {
  const float close = clamp(1 - distance, 0.0F, 1 - wall_clearance / 2);
  return {square(close) * close * mul_add(close, 3.04F, 2.24F), square(close) * mul_add(close, 4.0533F, 2.24F)};
}

}  // namespace topple::particle
