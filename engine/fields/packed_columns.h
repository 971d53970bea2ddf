#pragma once

#include "engine/math/packs.h"

namespace topple {

/// Floats in one buffer, column after column, so that a warp or a pack of lanes loads a column at once.
template <class Column>
struct PackedColumns {
  Span<float> values;
  int rows = 0;  ///< a multiple of `row_unit`

  static constexpr int row_unit = 32;

  [[nodiscard]] TOPPLE_INLINE int start_of(Column column, int further = 0) const {
    return (static_cast<int>(column) + further) * rows;
  }
  template <class T>
  TOPPLE_INLINE T get(At<T> at, Column column, int further = 0) const {
    return load_pack(At<T>{start_of(column, further) + at.index}, values);
  }
  template <class T>
  TOPPLE_INLINE void set(At<T> at, Column column, std::type_identity_t<T> value, int further = 0) const {
    store_pack(At<T>{start_of(column, further) + at.index}, values, value);
  }

  /// A vector takes three columns from `first` on.
  template <class T>
  TOPPLE_INLINE Vector3<T> get_vector(At<T> at, Column first) const {
    return {get(at, first), get(at, first, 1), get(at, first, 2)};
  }
  template <class T>
  TOPPLE_INLINE void set_vector(At<T> at, Column first, const Vector3<T>& value) const {
    set(at, first, value.x);
    set(at, first, value.y, 1);
    set(at, first, value.z, 2);
  }
};

}  // namespace topple
