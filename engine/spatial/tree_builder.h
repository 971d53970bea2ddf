// Orders and refits a BoxTree. A stale order makes queries slower but never changes what they find.
#pragma once

#include <bit>

#include "engine/compute/buffer.h"
#include "engine/spatial/box_tree.h"

namespace topple {

/// A tree with the scratch memory that ordering it takes.
struct TreeWork {
  BoxTree tree;
  Span<Word64> keys;
  Span<std::byte> sort_scratch;
  Span<int> extent;  ///< of the boxes' centres: the three highs, then the three lows negated, as ordered bits
};

class TreeStore {
 public:
  explicit TreeStore(Memory& memory) : memory_(memory) {}

  /// With a new count, the tree must be ordered and refitted before its next use.
  void resize(int count) {
    const int leaves = divide_up(count, tree_width);
    first_leaf_ = 0;
    for (int width = 1; width < leaves; width *= tree_width) first_leaf_ += width;
    nodes_.reset(first_leaf_ + leaves);
    items_.reset(count);
    keys_.reset(count);
    sort_scratch_.reset(memory_.sort_scratch_size(count));
  }

  [[nodiscard]] TreeWork work() const {
    return {{nodes_.span(), items_.span(), first_leaf_}, keys_.span(), sort_scratch_.span(), extent_.span()};
  }

 private:
  Memory& memory_;
  Buffer<TreeNode> nodes_{memory_};
  Buffer<int> items_{memory_};
  Buffer<Word64> keys_{memory_};
  Buffer<std::byte> sort_scratch_{memory_};
  Buffer<int> extent_{memory_, 6};
  int first_leaf_ = 0;
};

inline constexpr int hilbert_bits = 20;

/// The place of a cell along the Hilbert curve (Skilling, 2004).
TOPPLE_INLINE Word64 hilbert_index(std::array<unsigned, 3> cell) {
  for (unsigned bit = 1U << (hilbert_bits - 1); bit > 1; bit >>= 1) {
    TOPPLE_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      const bool mirror = (cell[axis] & bit) != 0;
      const unsigned swapped = mirror ? 0 : (cell[0] ^ cell[axis]) & (bit - 1);
      cell[0] ^= mirror ? bit - 1 : swapped;
      cell[axis] ^= swapped;
    }
  }
  Word64 index = 0;
  for (int bit = hilbert_bits - 1; bit >= 0; --bit) {
    index = index << 3 | (cell[0] >> bit & 1) << 2 | (cell[1] >> bit & 1) << 1 | (cell[2] >> bit & 1);
  }
  for (int by = 1; by < 64; by *= 2) index ^= index >> by;  // from Gray code to binary
  return index;
}

/// Maps a float's bits to an integer of the same order, and back.
TOPPLE_INLINE int flip_negative(int bits) { return bits < 0 ? bits ^ 0x7FFFFFFF : bits; }

/// Boxes that span much of the scene go last, where they do not swell the nodes of the small ones.
TOPPLE_INLINE Word64 tree_key(const Aabb& box, Span<int> extent) {
  if (is_empty(box)) return ~Word64{0};
  const auto value = [&](int i) { return std::bit_cast<float>(flip_negative(extent[i])); };
  const Vec3 low = -Vec3{value(3), value(4), value(5)};
  const float width = greatest(Vec3{value(0), value(1), value(2)} - low);
  constexpr float cells = 1 << hilbert_bits;
  const Vec3 place = (centre(box) - low) * (cells * inverse_or_zero(width));
  const auto cell = [&](float x) { return static_cast<unsigned>(clamp(x, 0.0F, cells - 1)); };
  const Word64 large = greatest(box.high - box.low) > width / 4 ? 1 : 0;
  return large << (3 * hilbert_bits) | hilbert_index({cell(place.x), cell(place.y), cell(place.z)});
}

template <class E>
void order_tree(E& run, const TreeWork& work, Span<const Aabb> boxes) {
  constexpr int boxes_per_thread = 16;
  const int threads = divide_up(boxes.size, boxes_per_thread);
  run.for_each("clear extent", {6}, [=] TOPPLE_HD(int i) { work.extent[i] = std::numeric_limits<int>::min(); });
  run.for_each("measure extent", {threads}, [=] TOPPLE_HD(int thread) {
    Aabb centres;
    for (int i = thread; i < boxes.size; i += threads) {
      if (!is_empty(boxes[i])) centres = merge(centres, centre(boxes[i]));
    }
    for (int axis = 0; axis < 3; ++axis) {
      atomic_max(work.extent[axis], flip_negative(std::bit_cast<int>(centres.high[axis])));
      atomic_max(work.extent[3 + axis], flip_negative(std::bit_cast<int>(-centres.low[axis])));
    }
  });
  run.for_each("make tree keys", {boxes.size}, [=] TOPPLE_HD(int i) {
    work.keys[i] = tree_key(boxes[i], work.extent);
    work.tree.items[i] = i;
  });
  run.sort_pairs("sort tree", work.keys, work.tree.items, work.sort_scratch);
}

/// A team's job: fills the nodes from the leaves up, unless the gate is there and 0.
struct RefitTree {
  BoxTree tree;
  Span<const Aabb> boxes;
  const int* gate = nullptr;

  template <class Team>
  TOPPLE_HD void operator()(const Team& team) const {
    if (boxes.size == 0 || (gate != nullptr && *gate == 0)) return;
    int count = boxes.size;
    fill_level(team, tree.first_leaf, count, [&](int i) { return boxes[tree.items[i]]; });
    for (int first = tree.first_leaf; first > 0; first = (first - 1) / tree_width) {
      team.sync();
      count = divide_up(count, tree_width);
      fill_level(team, (first - 1) / tree_width, count, [&](int i) {
        const TreeNode child = tree.nodes[first + i];
        Aabb all;
        TOPPLE_UNROLL
        for (int c = 0; c < tree_width; ++c) all = merge(all, child.box(c));
        return all;
      });
    }
  }

  template <class Team, class BoxOf>
  TOPPLE_HD void fill_level(const Team& team, int first_node, int count, const BoxOf& box_of) const {
    team.for_each(0, divide_up(count, tree_width) * tree_width, [&](int i) {
      tree.nodes[first_node + i / tree_width].set(i % tree_width, i < count ? box_of(i) : Aabb{});
    });
  }
};

}  // namespace topple
