// What kernels and both executors agree on.
//
// An executor runs named kernels in order:
//   for_each(name, count, fn)       fn(i) for each i, in any order
//   collect(name, count, list, fn)  fn(i, emit), where emit(value) appends to the list
//   together(name, width, fn)       fn(team) on the whole device, for dependent phases of about `width` items
//   per_group(name, count, fn)      fn(team, i), each on a small team of its own
//   sort(name, keys, values, scratch, bits)  stable, by the low bits of 32-bit or 64-bit keys; returns SortedPairs
//   sort_pairs(name, keys, values, scratch, bits)  the same, but the result is always in `keys` and `values`
//   exclusive_scan(name, from, to, scratch)  to[i] = from[0] + ... + from[i - 1], in place if they are the same
// Sorts and scans take their counts from the host's spans, and may run even in a halted step.
// Every member of a team runs `fn`, shares out work with team.for_each, and meets the others at team.sync().
// In `together`, team.share_out(count, job_of, fn) calls fn(part, i) for a few jobs, each with a part of the team.
//
// Outside a step, profile(work) makes the launches of work(), waits for them, and returns the time of each.
//
// The function object may have these static constexpr members:
//   blocks_per_multiprocessor  the GPU's compiler keeps its registers few enough for so many blocks
//   phase_names                an array; team.phase(i) gives the time until the next call to a row named by element i
#pragma once

#include "engine/compute/atomics.h"
#include "engine/compute/span.h"
#include "engine/math/scalar.h"

namespace topple {

/// How many items a launch has. The host knows only the limit; the rest is read when the kernel starts.
struct Count {
  int limit = 0;
  const int* value = nullptr;
  const int* gate = nullptr;  ///< while this is 0, so is the count

  [[nodiscard]] TOPPLE_INLINE int get() const {
    if (gate != nullptr && *gate == 0) return 0;
    return value != nullptr ? min(*value, limit) : limit;
  }
  [[nodiscard]] Count only_if(const int* flag) const { return {limit, value, flag}; }
};

/// An array that kernels append to, in no particular order.
template <class T>
struct List {
  Span<T> items;
  int* size = nullptr;
  int* overflow = nullptr;  ///< set to 1 when an item does not fit; null for a list that has room for all

  [[nodiscard]] Count count() const { return {items.size, size}; }

  TOPPLE_INLINE void put(int index, const T& value) const {
    if (overflow != nullptr && index >= items.size) {
      atomic_write(*overflow, 1);
    } else {
      items[index] = value;
    }
  }
  TOPPLE_INLINE void append(const T& value) const { put(atomic_count(*size), value); }
};

/// Where a sort left its result: in the arrays that it was given or in its scratch memory, whichever spared a copy.
/// The same sizes give the same place, so a recorded step may keep it.
template <class Key>
struct SortedPairs {
  Span<Key> keys;
  Span<int> values;
};

/// The head of a sort's scratch memory is a second copy of the keys, and then of the values.
inline std::size_t sort_copy_bytes(int count, std::size_t each) { return (count * each + 255) / 256 * 256; }

template <class Key>
SortedPairs<Key> second_copy(Span<std::byte> scratch, int count) {
  return {{reinterpret_cast<Key*>(scratch.data), count},
          {reinterpret_cast<int*>(scratch.data + sort_copy_bytes(count, sizeof(Key))), count}};
}

/// Moves a sort's result to the arrays that it was given.
template <class Executor, class Key>
void bring_back(Executor& run, const SortedPairs<Key>& sorted, Span<Key> keys, Span<int> values) {
  if (sorted.keys.data == keys.data) return;
  run.copy_within(keys.data, sorted.keys.data, keys.size * sizeof(Key));
  run.copy_within(values.data, sorted.values.data, keys.size * sizeof(int));
}

/// The position of one record, or of a pack of records, that is worked on as scalars of type T.
template <class T>
struct At {
  int index = 0;
};

/// One of the jobs of team.share_out.
struct TeamJob {
  float work = 0;                ///< 0 for one that is not to be done
  unsigned* arrivals = nullptr;  ///< starts at 0, and is used by its part of the team to sync
};

/// What `collect` hands to its kernel.
template <class Executor, class T>
using Emit = typename Executor::template Emitter<T>;

TOPPLE_INLINE constexpr int divide_up(int count, int unit) { return (count + unit - 1) / unit; }

TOPPLE_INLINE int lowest_bit(unsigned bits) {
#ifdef __CUDA_ARCH__
  return __ffs(static_cast<int>(bits)) - 1;
#else
  return std::countr_zero(bits);
#endif
}

TOPPLE_INLINE int highest_bit(unsigned bits) {
#ifdef __CUDA_ARCH__
  return 31 - __clz(static_cast<int>(bits));
#else
  return 31 - std::countl_zero(bits);
#endif
}

}  // namespace topple
