// Kernels that read the particles between steps and change nothing in them.
#pragma once

#include "engine/collision/axes.h"
#include "engine/look/drawn_point.h"
#include "engine/particles/particle_view.h"
#include "engine/world/readings.h"

namespace topple::particle {

inline constexpr Colour water_colour = 0x1E7FA8;
inline constexpr Colour sand_colour = 0xD9B57C;

TOPPLE_INLINE Colour shade_of_grain(std::uint32_t id) {
  const float brightness = mul_add(scatter_of(id), 0.13F, 0.95F);
  Colour colour = 0;
  for (int shift = 0; shift < 24; shift += 8)
    colour |= static_cast<Colour>(static_cast<float>(sand_colour >> shift & 0xFF) * brightness) << shift;
  return colour;
}

TOPPLE_INLINE DrawnParticle drawn_particle(const ParticleView& view, int i, float blend, const Tint& tint) {
  if (i >= view.grid.state->count) return {};
  const Spot<float> spot = view.home.spots[i];
  if (is_removed(spot)) return {};
  const Flow<float> flow = view.home.flows[i];
  Colour colour = is_grain(spot) ? shade_of_grain(view.ids[i]) : water_colour;
  if (tint.by == TintBy::speed) colour = heat_colour(length(flow.velocity) / tint.top);
  if (tint.by == TintBy::stress) colour = heat_colour(pascals_of(flow, view.recipe) / tint.top);
  const float back = view.is_newborn(view.ids[i]) ? 0 : (blend - 1) * view.recipe.dt;
  return {mul_add(flow.velocity, back, spot.position) + view.origin,
          paint_particle(is_grain(spot) ? DrawnAs::sand : DrawnAs::water, colour)};
}

template <class E>
void write_drawn(E& run, const ParticleView& view, int slots, DrawnParticle* destination, float blend, Tint tint) {
  run.for_each("write particles", {slots},
               [=] TOPPLE_HD(int i) { destination[i] = drawn_particle(view, i, blend, tint); });
}

/// Picks by id, so that the sample is the same from step to step.
template <class E>
void sample(E& run, const ParticleView& view, float share, const List<DrawnParticle>& list) {
  run.collect("sample particles", view.grid.sorted(), list, [=] TOPPLE_HD(int i, Emit<E, DrawnParticle>& emit) {
    if (!is_removed(view.home.spots[i]) && scatter_of(~view.ids[i]) < 2 * share - 1)
      emit(drawn_particle(view, i, 1, {}));
  });
}

/// Lowers the bits of a float to the distance of each particle that the ray passes through.
template <class E>
void cast_ray(E& run, const ParticleView& view, Ray ray, int* distance_bits) {
  run.for_each("pick particles", view.grid.sorted(), [=] TOPPLE_HD(int i) {
    const Vec3 offset = view.home.spots[i].position - (ray.origin - view.origin);
    const float distance = dot(offset, ray.direction);
    if (!is_removed(view.home.spots[i]) && distance > 0 && length(across(offset, ray.direction)) < view.recipe.spacing)
      atomic_min(*distance_bits, std::bit_cast<int>(distance));
  });
}

/// Several of these share the work, so that threads do not queue at one.
struct Survey {
  Word64 hash = 0;
  Word64 pascals = 0;
  int count = 0;
  int speed_bits = 0;
};

template <class E>
void survey(E& run, const ParticleView& view, Span<Survey> parts) {
  run.for_each("survey particles", view.grid.sorted(), [=] TOPPLE_HD(int i) {
    const Spot<float> spot = view.home.spots[i];
    if (is_removed(spot)) return;
    const Flow<float> flow = view.home.flows[i];
    Hasher hasher(Word64{1} << 62 | view.ids[i]);
    hasher.add(widen(spot.position) + widen(view.origin));
    hasher.add(flow.velocity);
    hasher.add(spot.size);
    Survey& part = parts[i / 256 % parts.size];
    atomic_add(part.hash, hasher.value());
    atomic_count(part.count);
    atomic_max(part.speed_bits, std::bit_cast<int>(length(flow.velocity)));
    atomic_add(part.pascals, static_cast<Word64>(clamp(pascals_of(flow, view.recipe), 0.0F, 1e12F)));
  });
}

}  // namespace topple::particle
