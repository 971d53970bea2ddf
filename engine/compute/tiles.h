// Records of floats stored field by field in tiles, so that a warp or a pack of CPU lanes loads a field at once.
#pragma once

#include <array>
#include <bit>

#include "engine/compute/launch.h"

namespace topple {

/// The host allocates whole blocks, which suit the tiles of either back end.
template <template <class> class Record>
struct alignas(128) TileBlock {
  static constexpr int records = 32;
  static constexpr int fields = sizeof(Record<float>) / sizeof(float);
  std::array<float, std::size_t{records} * fields> values;
};

template <template <class> class Record>
struct Tiles {
  using Block = TileBlock<Record>;
  using Fields = std::array<float, Block::fields>;
#ifdef __CUDA_ARCH__
  static constexpr int width = 32;
#else
  static constexpr int width = 8;
#endif

  Span<Block> blocks;

  TOPPLE_INLINE Record<float> get(At<float> at) const {
    const float* first = first_field(at.index);
    Fields fields;
    TOPPLE_UNROLL
    for (int i = 0; i < Block::fields; ++i) fields[i] = first[static_cast<std::ptrdiff_t>(i) * width];
    return std::bit_cast<Record<float>>(fields);
  }

  TOPPLE_INLINE void set(At<float> at, const Record<float>& record) const {
    float* first = first_field(at.index);
    const auto fields = std::bit_cast<Fields>(record);
    TOPPLE_UNROLL
    for (int i = 0; i < Block::fields; ++i) first[static_cast<std::ptrdiff_t>(i) * width] = fields[i];
  }

  /// On the CPU a tile is itself a record of packs.
  template <class Pack>
  Record<Pack>& get(At<Pack> at) const {
    static_assert(sizeof(Pack) == width * sizeof(float));
    return *reinterpret_cast<Record<Pack>*>(first_field(at.index));
  }

  template <class Pack>
  void set(At<Pack> at, const Record<Pack>& record) const {
    get(at) = record;
  }

 private:
  [[nodiscard]] TOPPLE_INLINE float* first_field(int index) const {
    const int within = index % Block::records;
    return &blocks[index / Block::records].values[within / width * width * Block::fields + within % width];
  }
};

/// The record that ids[at] names. The CPU executor adds the same for packs.
template <template <class> class Record>
TOPPLE_INLINE Record<float> gather(Span<Record<float>> records, Span<int> ids, At<float> at) {
  return records[ids[at.index]];
}

template <template <class> class Record>
TOPPLE_INLINE void scatter(Span<Record<float>> records, Span<int> ids, At<float> at, bool wanted,
                           const Record<float>& record) {
  if (wanted) records[ids[at.index]] = record;
}

}  // namespace topple
