// The launches that start, move and count the particles on a field line.
#pragma once

#include "engine/fields/charge_view.h"
#include "engine/fields/field_clock.h"
#include "engine/fields/line_store.h"

namespace topple {

template <class E>
void place_on_line(E& run, const LineView& line, const DipoleLine& dipole, Span<const PopulationRecord> populations) {
  run.for_each("place on line", {line.columns.rows}, [=] TOPPLE_HD(int i) {
    const At<float> at{i};
    if (i >= line.count) return line.columns.set(at, LineColumn::entry, has_escaped);
    const int index = owner_of(populations, &PopulationRecord::first, i);
    const PopulationRecord& population = populations[index];
    Draws draws(index, i - population.first);
    const auto draw = [&](ValueRange range) { return draws.between(range.low, range.high); };
    const Wide<float> place = split(draw(population.s) - dipole.half_length());
    const double speed = ::sqrt(population.least_speed_squared * exponential(draw(population.log_energy)));
    const SinCos pitch = sin_cos(draw(population.pitch));
    const double mirroring = -1.5 * square(speed * pitch.sin) / (dipole.apex() * line.model.shape.strength_at(place));
    line.set_wide(at, LineColumn::place, place);
    line.set_wide(at, LineColumn::velocity, split(speed * pitch.cos));
    line.columns.set(at, LineColumn::mirroring, static_cast<float>(mirroring));
    line.columns.set(at, LineColumn::ratio, population.ratio);
    line.columns.set(at, LineColumn::entry, static_cast<float>(draw(population.entry_time)));
  });
}

/// All of a step's substeps are one launch, so a particle stays in registers through them.
template <class T>
struct AdvanceLine {
  static constexpr int blocks_per_multiprocessor = 10;
  static constexpr int width = sizeof(T) / sizeof(float);  // NOLINT(bugprone-sizeof-expression): T may be a float
  LineView line;
  const FieldClock* clock = nullptr;
  float h = 0;
  int substeps = 0;

  TOPPLE_HD void operator()(int pack) const {
    const At<T> at{pack * width};
    const double epoch = clock->start - line.start;
    const Wide<float> now = split(epoch);
    Centre<T> centre = line.get(at, line.model.drops.size > 0);
    T wait = (line.columns.get(at, LineColumn::entry) - T(now.most)) - T(now.rest);
    for (int substep = 1; substep <= substeps; ++substep) {
      const float end = static_cast<float>(substep) * h;
      const T unspent = advance_centre(centre, line.model, epoch, end, clamp(T(end) - wait, T(0), T(h)));
      for_each_lane(unspent > T(0), [&](int lane) {
        const At<float> one{at.index + lane};
        line.set_wide(one, LineColumn::escape, split(epoch + (end - lane_of(unspent, lane))));
        line.columns.set(one, LineColumn::entry, has_escaped);
        set_lane(wait, lane, has_escaped);
      });
    }
    line.set_wide(at, LineColumn::place, centre.place);
    line.set_wide(at, LineColumn::velocity, centre.velocity);
  }
};

template <class E>
void advance_line(E& run, const LineView& line, const FieldClock* clock, float dt, int substeps) {
  run.for_each("advance field line", {divide_up(line.count, E::lanes)},
               AdvanceLine<Pack<E::lanes>>{line, clock, dt / static_cast<float>(substeps), substeps});
}

TOPPLE_INLINE LineFate fate_of(const LineView& line, At<float> at, const Centre<float>& centre) {
  if (line.columns.get(at, LineColumn::entry) != has_escaped) return LineFate::trapped;
  return centre.place.short_of(line.model.low_bound) > 0 ? LineFate::north : LineFate::south;
}

TOPPLE_INLINE bool has_entered(const LineView& line, At<float> at, double time) {
  const float entry = line.columns.get(at, LineColumn::entry);
  return entry == has_escaped || entry <= static_cast<float>(time - line.start);
}

TOPPLE_INLINE int energy_bin(float energy_ev) {
  // The eighth power has a decade for each bin. Its exponent is found without a logarithm, which would be slow.
  static_assert(LineCensus::energy_bins_per_decade == 8);
  int bin = 0;
  double power = square(square(square(double{clamp(energy_ev, 1.0F, 1e6F)}))) * 3.1622776601683795;
  for (; power >= 1e8; power *= 1e-8) bin += 8;
  for (; power >= 10; power *= 0.1) ++bin;
  return bin;
}

/// The census is the sum of `parts`, which keep threads from queueing at one counter.
template <class E>
void count_on_line(E& run, const LineView& line, const FieldClock* clock, Span<LineCensus> parts) {
  run.for_each("count on line", {line.count}, [=] TOPPLE_HD(int i) {
    const At<float> at{i};
    if (!has_entered(line, at, clock->end)) return;
    const Centre<float> centre = line.get(at);
    const auto fate = static_cast<int>(fate_of(line, at, centre));
    const float pitch = angle_of(centre.velocity.most, sqrt(max(line.gyration_squared(centre), 0.0F)));
    constexpr float bins = LineCensus::pitch_bins;
    LineCensus& part = parts[i / 512 % parts.size];
    atomic_count(part.energy[fate][energy_bin(line.energy_ev(centre))]);
    atomic_count(part.pitch[fate][static_cast<int>(clamp(abs(pitch) * (bins / pi), 0.0F, bins - 1))]);
  });
}

}  // namespace topple
