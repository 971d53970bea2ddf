// The launches that start, push and trace test charges.
#pragma once

#include "engine/fields/charge_store.h"
#include "engine/fields/field_clock.h"

namespace topple {

/// What a step gives its charges.
struct ChargeStep {
  ChargeView charges;
  FieldSet fields;
  FieldClock* clock = nullptr;
  float dt = 0;
};

/// `before` holds the charges that carry on.
template <class E>
void place_charges(E& run, const ChargeView& charges, const ChargeView& before) {
  run.for_each("place charges", {charges.columns.rows}, [=] TOPPLE_HD(int slot) {
    const int index = owner_of(charges.sources, &SourceRecord::first, slot);
    const SourceRecord& source = charges.sources[index];
    const int serial = slot - source.first;
    Flight<float> flight{.ratio = fate::unborn};
    if (serial < source.count && source.kept_from >= 0) {
      flight = before.get(At<float>{source.kept_from + serial});
    } else if (serial < source.count && source.type != SourceType::beam) {
      flight = source.make_charge(index, serial);
    }
    charges.set(At<float>{slot}, flight);
  });
}

/// A `for_each` over the charges, once in each step. cuda/kernels/fields.cu has a schedule of its own for it.
template <class E, class Fn>
void sweep(E& run, const char* name, int count, const FieldClock* /*clock*/, const Fn& fn) {
  run.for_each(name, {count}, fn);
}

template <class T, class Solids>
struct PushCharges {
  static constexpr int blocks_per_multiprocessor = std::is_same_v<Solids, GroundAlone> ? 8 : 4;
  static constexpr int width = sizeof(T) / sizeof(float);  // NOLINT(bugprone-sizeof-expression): T may be a float
  ChargeStep step;
  Solids solids;

  TOPPLE_HD void operator()(int pack) const {
    const At<T> at{pack * width};
    Flight<T> flight = step.charges.get(at);
    const auto flew = flight.ratio < T(fate::stopped);
    follow(flight, step.fields, 0, step.dt, solids);
    step.charges.set_motion(at, flight);
    const auto ended = unless(flew, flight.ratio < T(fate::stopped));
    if (!any(ended)) return;
    step.charges.columns.set(at, ChargeColumn::ratio, flight.ratio);
    for_each_lane(ended && flight.ratio > T(fate::stopped), [&](int) { atomic_count(step.clock->lost_charges); });
  }
};

/// Each new charge flies for the part of the step that follows its birth, so a beam has no gaps.
template <class Solids>
struct EmitCharges {
  ChargeStep step;
  Solids solids;
  int beam = 0;

  TOPPLE_HD void operator()(int from_last) const {
    const SourceRecord& source = step.charges.sources[beam];
    const std::int64_t serial = source.sent_before(step.clock->end) - 1 - from_last;
    if (serial < source.sent_before(step.clock->start)) return;
    Flight<float> flight = source.make_charge(beam, serial);
    const auto born = static_cast<float>(source.birth_of(serial) - step.clock->start);
    follow(flight, step.fields, clamp(born, 0.0F, step.dt), step.dt, solids);
    step.charges.set(At<float>{source.first + static_cast<int>(serial % source.count)}, flight);
    if (flight.ratio == fate::lost) atomic_count(step.clock->lost_charges);
  }
};

template <class E>
void note_trails(E& run, const ChargeStep& step) {
  run.for_each("note trails", {step.charges.traces}, [=] TOPPLE_HD(int trace) {
    const ChargeView& charges = step.charges;
    const SourceRecord& source = charges.sources[owner_of(charges.sources, &SourceRecord::first_trace, trace)];
    const int stride = charges.trail_stride(source, step.dt);
    if (step.clock->steps % stride != 0) return;
    const auto point = static_cast<int>(step.clock->steps / stride % charges.trail_length);
    charges.trails[trace * charges.trail_length + point] = {
        charges.get(At<float>{source.slot_of_trace(trace)}).position, static_cast<float>(step.clock->end)};
  });
}

template <class E, class Solids>
void move_charges(E& run, const ChargeStep& step, const ChargeStore::Plan& plan, const Solids& solids) {
  sweep(run, "push charges", step.charges.columns.rows / E::lanes, step.clock,
        PushCharges<Pack<E::lanes>, Solids>{step, solids});
  for (int index = 0; index < std::ssize(plan.records); ++index) {
    const SourceRecord& source = plan.records[index];
    if (source.type != SourceType::beam) continue;
    const auto most_due = static_cast<int>(std::min<double>(double{source.rate} * step.dt + 2, source.count));
    run.for_each("emit charges", {most_due}, EmitCharges<Solids>{step, solids, index});
  }
  if (plan.traces > 0) note_trails(run, step);
}

}  // namespace topple
