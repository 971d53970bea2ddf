// A bounding volume hierarchy with no pointers: boxes in Hilbert order, eight to a node, in a complete tree
// (a packed Hilbert R-tree; Kamel and Faloutsos, 1993). Its depth depends on the count alone, so no input can
// overflow the traversal's stack, which is one 64-bit word.
#pragma once

#include <array>

#include "engine/compute/launch.h"
#include "engine/math/bounds.h"

namespace topple {

inline constexpr int tree_width = 8;
/// What eight levels hold.
inline constexpr int most_tree_items = 1 << 24;

struct alignas(32) TreeNode {
  std::array<float, tree_width> low_x, low_y, low_z, high_x, high_y, high_z;

  [[nodiscard]] TOPPLE_INLINE Aabb box(int i) const {
    return {{low_x[i], low_y[i], low_z[i]}, {high_x[i], high_y[i], high_z[i]}};
  }
  TOPPLE_INLINE void set(int i, const Aabb& box) {
    low_x[i] = box.low.x;
    low_y[i] = box.low.y;
    low_z[i] = box.low.z;
    high_x[i] = box.high.x;
    high_y[i] = box.high.y;
    high_z[i] = box.high.z;
  }
};

/// Child c of node n is node 8n + 1 + c. The children of nodes from `first_leaf` on are items.
struct BoxTree {
  Span<TreeNode> nodes;
  Span<int> items;  ///< in the tree's order
  int first_leaf = 0;
};

/// Calls visit(item) for each item that has accept(box) true for its own box and for all that hold it.
template <class Accept, class Visit>
TOPPLE_INLINE void traverse(const BoxTree& tree, const Accept& accept, const Visit& visit) {
  if (tree.items.size == 0) return;
  Word64 pending = 0;  // a byte for each level: the children still to be entered
  for (int index = 0;;) {
    const TreeNode node = tree.nodes[index];
    unsigned children = 0;
    TOPPLE_UNROLL
    for (int i = 0; i < tree_width; ++i) children |= accept(node.box(i)) ? 1U << i : 0;

    if (index >= tree.first_leaf) {
      const int first = (index - tree.first_leaf) * tree_width;
      for (; children != 0; children &= children - 1) visit(tree.items[first + lowest_bit(children)]);
    }
    for (; children == 0; pending >>= tree_width) {
      if (pending == 0) return;
      children = static_cast<unsigned>(pending & 0xFF);
      index = (index - 1) / tree_width;
    }
    pending = pending << tree_width | (children & (children - 1));
    index = index * tree_width + 1 + lowest_bit(children);
  }
}

template <class Visit>
TOPPLE_INLINE void for_each_overlap(const BoxTree& tree, const Aabb& query, const Visit& visit) {
  traverse(tree, [&](const Aabb& box) { return overlaps(box, query); }, visit);
}

/// Visits the items whose boxes the ray enters within `reach`, which the visitor may shorten as it goes.
template <class Visit>
TOPPLE_INLINE void for_each_along(const BoxTree& tree, const Ray& ray, const float& reach, const Visit& visit) {
  const auto invert = [](float x) { return sign(x) / max(abs(x), 1e-20F); };
  const Vec3 inverse = {invert(ray.direction.x), invert(ray.direction.y), invert(ray.direction.z)};
  const auto accept = [&](const Aabb& box) {
    const Vec3 low = (box.low - ray.origin) * inverse;
    const Vec3 high = (box.high - ray.origin) * inverse;
    // The factor covers the rounding of a ray that passes through an edge, or along a box with no thickness.
    return !is_empty(box) && max(greatest(min(low, high)), 0.0F) <= min(least(max(low, high)), reach) * 1.000001F;
  };
  traverse(tree, accept, visit);
}

}  // namespace topple
