#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <type_traits>

#include "engine/compute/atomics.h"

namespace topple {

/// Where kernels built with assertions note the first index that is out of range. A trap would lose the GPU's memory,
/// and with it all that could explain the mistake.
struct alignas(128) IndexFault {
  std::array<std::byte, 16384> spare;  ///< stands in for the element
  const void* data;
  int index;
  int size;
  int claimed;  ///< 1 once there is a fault

  TOPPLE_OUTLINE void* note(const void* span_data, int bad_index, int span_size) {
    if (atomic_swap_if(claimed, 0, 1) == 0) {
      data = span_data;
      index = bad_index;
      size = span_size;
    }
    return spare.data();
  }
};

/// A view of memory that kernels capture by value. Builds with assertions check each index.
template <class T>
struct Span {
  T* data = nullptr;
  int size = 0;
#ifndef NDEBUG
  IndexFault* fault = nullptr;
#endif

  TOPPLE_INLINE T& operator[](int index) const {
#ifndef NDEBUG
    if (index < 0 || index >= size) {
      assert(fault != nullptr && sizeof(T) <= sizeof(fault->spare) && "an index is out of range");
      return *static_cast<T*>(fault->note(data, index, size));
    }
#endif
    return data[index];
  }
  template <class Const>
    requires std::is_same_v<Const, const T>
  TOPPLE_INLINE operator Span<Const>() const {
#ifndef NDEBUG
    return {data, size, fault};
#else
    return {data, size};
#endif
  }
};

/// Views a host container.
template <class Container>
auto span_of(Container& container) {
  return Span<std::remove_pointer_t<decltype(container.data())>>{container.data(), static_cast<int>(container.size())};
}

}  // namespace topple
