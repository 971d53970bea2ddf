// Test charges, as the kernels see them.
#pragma once

#include "engine/fields/boris.h"
#include "engine/fields/draws.h"
#include "engine/fields/packed_columns.h"
#include "engine/math/bisection.h"

namespace topple {

enum class ChargeColumn : int { position = 0, velocity = 3, ratio = 6, count };

/// A source owns a run of slots. A beam goes round its own, so that each new charge takes the place of the oldest.
struct SourceRecord {
  double start = 0;  ///< when it began
  SourceType type = SourceType::single;
  int first = 0;
  int count = 0;
  int first_trace = 0;
  int traces = 0;  ///< how many of its slots leave trails
  std::uint32_t colour = 0;
  float ratio = 0;
  float trail = 0;
  Vec3 position;
  Vec3 velocity;
  float radius = 0;
  float opening = 0;  ///< 1 less the cosine of a beam's half angle
  float least_speed = 0;
  float most_speed = 0;
  float rate = 0;
  int kept_from = -1;  ///< the first of its slots before the last edit, if its charges carry on from there

  /// How many charges a beam has sent out before `time`.
  [[nodiscard]] TOPPLE_INLINE std::int64_t sent_before(double time) const {
    return static_cast<std::int64_t>(ceil((time - start) * rate));
  }
  [[nodiscard]] TOPPLE_INLINE double birth_of(std::int64_t serial) const {
    return start + static_cast<double>(serial) / rate;
  }
  [[nodiscard]] TOPPLE_INLINE int slot_of_trace(int trace) const {
    return first + static_cast<int>(std::int64_t{trace - first_trace} * count / traces);
  }

  /// `index` is the source's own, and seeds its draws.
  [[nodiscard]] TOPPLE_INLINE Flight<float> make_charge(int index, std::int64_t serial) const {
    if (type == SourceType::single) return {position, velocity, ratio};
    Draws draws(index, serial);
    const float speed = mul_add(draws.next(), most_speed - least_speed, least_speed);
    float out = draws.next();
    out = max(out, draws.next());  // the greatest of n draws is spread evenly over n dimensions
    if (type == SourceType::beam) {
      const Vec3 axis = normalise(velocity);
      const Vec3 side = draws.across(axis);
      return {mul_add(side, radius * out, position), draws.direction(axis, opening) * speed, ratio};
    }
    out = max(out, draws.next());
    const Vec3 outward = draws.direction();
    return {mul_add(outward, radius * out, position), mul_add(draws.direction(), speed, velocity), ratio};
  }
};

struct alignas(16) TrailPoint {
  Vec3 position;
  float time;  ///< 0 for a point that was never noted
};

/// The last of the records whose `first` is at most `item`.
template <class Record>
TOPPLE_INLINE int owner_of(Span<const Record> records, int Record::* first, int item) {
  return first_failing(1, records.size, [&](int i) { return records[i].*first <= item; }) - 1;
}

struct ChargeView {
  PackedColumns<ChargeColumn> columns;
  Span<const SourceRecord> sources;
  Span<TrailPoint> trails;  ///< a ring of `trail_length` for each trace
  int count = 0;
  int traces = 0;
  int trail_length = 0;

  template <class T>
  TOPPLE_INLINE Flight<T> get(At<T> at) const {
    return {columns.get_vector(at, ChargeColumn::position), columns.get_vector(at, ChargeColumn::velocity),
            columns.get(at, ChargeColumn::ratio)};
  }
  template <class T>
  TOPPLE_INLINE void set_motion(At<T> at, const Flight<T>& flight) const {
    columns.set_vector(at, ChargeColumn::position, flight.position);
    columns.set_vector(at, ChargeColumn::velocity, flight.velocity);
  }
  template <class T>
  TOPPLE_INLINE void set(At<T> at, const Flight<T>& flight) const {
    set_motion(at, flight);
    columns.set(at, ChargeColumn::ratio, flight.ratio);
  }

  /// The steps between the points of a source's trails.
  [[nodiscard]] TOPPLE_INLINE int trail_stride(const SourceRecord& source, float dt) const {
    return static_cast<int>(clamp(ceilf(source.trail / (dt * static_cast<float>(trail_length - 1))), 1.0F, 1e9F));
  }
};

}  // namespace topple
