#pragma once

#include <cassert>
#include <type_traits>

#include "engine/compute/portable.h"

namespace topple {

/// A view of memory that kernels capture by value. Builds with assertions check each index.
template <class T>
struct Span {
  T* data = nullptr;
  int size = 0;

  TOPPLE_INLINE T& operator[](int index) const {
    assert(index >= 0 && index < size);
    return data[index];
  }
  template <class Const>
    requires std::is_same_v<Const, const T>
  TOPPLE_INLINE operator Span<Const>() const {
    return {data, size};
  }
};

/// Views a host container.
template <class Container>
auto span_of(Container& container) {
  return Span<std::remove_pointer_t<decltype(container.data())>>{container.data(), static_cast<int>(container.size())};
}

}  // namespace topple
