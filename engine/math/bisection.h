#pragma once

#include <type_traits>
#include "engine/compute/span.h"

namespace topple {

/// The first index from `low` up to `high` that fails the test, or `high`. All that pass must come before all that
/// fail.
template <class Test>
TOPPLE_INLINE int first_failing(int low, int high, const Test& passes) {
  while (low < high) {
    const int middle = low + (high - low) / 2;
    if (passes(middle)) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

/// The first place whose value is not below `value`.
template <class T>
TOPPLE_INLINE int first_not_below(Span<T> ascending, std::remove_const_t<T> value) {
  return first_failing(0, ascending.size, [&](int i) { return ascending[i] < value; });
}

}  // namespace topple
