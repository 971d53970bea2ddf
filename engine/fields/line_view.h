// The particles on a field line, as the kernels see them.
#pragma once

#include "engine/fields/dipole_line.h"
#include "engine/fields/guiding_centre.h"
#include "engine/fields/packed_columns.h"

namespace topple {

/// A place, a velocity and an escape time each take two columns.
enum class LineColumn : int { place = 0, velocity = 2, mirroring = 4, entry, ratio, escape, count = 9 };

/// Stands in for the entry time of a particle that has escaped.
inline constexpr float has_escaped = 1e30F;

struct PopulationRecord {
  ValueRange s;
  ValueRange log_energy;  ///< over the least
  ValueRange pitch;       ///< in radians
  ValueRange entry_time;
  double least_speed_squared = 0;
  float ratio = 0;
  int first = 0;
};

TOPPLE_INLINE double mass_for(float ratio) { return ratio < 0 ? constants::electron_mass : constants::proton_mass; }

struct LineView {
  LineModel model;
  PackedColumns<LineColumn> columns;
  int count = 0;
  float apex = 0;
  double start = 0;  ///< when the experiment began

  template <class T>
  TOPPLE_INLINE Wide<T> get_wide(At<T> at, LineColumn column) const {
    return {columns.get(at, column), columns.get(at, column, 1)};
  }
  template <class T>
  TOPPLE_INLINE void set_wide(At<T> at, LineColumn column, const Wide<T>& value) const {
    columns.set(at, column, value.most);
    columns.set(at, column, value.rest, 1);
  }

  /// The ratio is read only if it is wanted.
  template <class T>
  TOPPLE_INLINE Centre<T> get(At<T> at, bool with_ratio = true) const {
    return {get_wide(at, LineColumn::place), get_wide(at, LineColumn::velocity), columns.get(at, LineColumn::mirroring),
            with_ratio ? columns.get(at, LineColumn::ratio) : T(0)};
  }

  /// The square of the speed about the line.
  [[nodiscard]] TOPPLE_INLINE float gyration_squared(const Centre<float>& centre) const {
    return centre.mirroring * (-2.0F / 3) * apex * model.shape.strength_at(centre.place);
  }
  [[nodiscard]] TOPPLE_INLINE float energy_ev(const Centre<float>& centre) const {
    return (square(centre.velocity.most) + gyration_squared(centre)) / (2 * abs(centre.ratio));
  }
};

}  // namespace topple
