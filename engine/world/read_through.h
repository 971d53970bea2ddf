#pragma once

#include <algorithm>
#include <span>
#include "engine/compute/buffer.h"

namespace topple {

/// Has `write` fill `count` records of the back end's memory, and copies as many of them as fit to `destination`.
template <class T, class Write>
void read_through(Memory& memory, int count, std::span<T> destination, const Write& write) {
  const Buffer<T> records(memory, count, pooled);
  write(records.data());
  const std::size_t bytes = std::min(destination.size_bytes(), sizeof(T) * count);
  if (bytes > 0) memory.copy(destination.data(), records.data(), bytes);
}

}  // namespace topple
