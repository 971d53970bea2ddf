// Finds equal points through a hash table. Each slot keeps the lowest index, so the order of arrival does not matter.
#pragma once

#include <bit>

#include "engine/math/hashes.h"
#include "engine/mesh/mesh.h"

namespace topple::mesh {

/// Adding 0 makes one of the two zeros.
TOPPLE_INLINE Vector3<unsigned> bits_of(Vec3 v) {
  return {std::bit_cast<unsigned>(v.x + 0.0F), std::bit_cast<unsigned>(v.y + 0.0F),
          std::bit_cast<unsigned>(v.z + 0.0F)};
}

/// For each point, the lowest-numbered one at the same place.
template <class E>
Buffer<int> weld(E& run, Span<Point> points) {
  const Buffer<int> table(run, static_cast<int>(std::bit_ceil(2U * points.size)), pooled);
  Buffer<int> result(run, points.size, pooled);
  table.fill_bytes(0xFF);
  const Span<int> slots = table.span();
  const Span<int> welded = result.span();
  run.for_each("hash points", {points.size}, [=] TOPPLE_HD(int point) {
    const Vector3<unsigned> own = bits_of(points[point].position);
    for (unsigned probe = scramble(own.x + scramble(own.y + scramble(own.z)));; ++probe) {
      const auto slot = static_cast<int>(probe & (slots.size - 1));
      const int holder = atomic_swap_if(slots[slot], none, point);
      if (holder != none) {
        const Vector3<unsigned> other = bits_of(points[holder].position);
        if (other.x != own.x || other.y != own.y || other.z != own.z) continue;
        if (point < holder) atomic_min(slots[slot], point);
      }
      welded[point] = slot;
      return;
    }
  });
  run.for_each("weld points", {points.size}, [=] TOPPLE_HD(int point) { welded[point] = slots[welded[point]]; });
  return result;
}

}  // namespace topple::mesh
