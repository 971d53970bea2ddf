// The water's density on a sparse grid, and the surface where it falls to a threshold (surface nets; Gibson, 1998).
#pragma once

#include "engine/math/bisection.h"
#include "engine/photo/staging.h"

namespace topple::photo {

using Node = std::array<int, 3>;

/// Nodes come in bricks of four a side, named by sorted keys.
struct WaterField {
  static constexpr int brick_nodes = 64;
  static constexpr int key_bits = 20;
  static constexpr Word64 no_brick = (Word64{1} << 3 * key_bits) - 1;
  /// A particle reaches two cells. With these, a calm surface lies a little outside the particles' own volume, and so
  /// inside whatever holds the water, and a lone drop still shows.
  static constexpr float cell_in_spacings = 0.9F;
  static constexpr float threshold = 0.7F;
  /// Weights are summed in fixed point, so that their order does not matter.
  static constexpr float unit_weight = 2048;

  Span<const Word64> bricks;
  Span<int> neighbours;  ///< 27 for each brick; -1 where there is none
  Span<Word64> nodes;    ///< sixteen bits each for the weight, and for blue, green and red times the weight
  float cell = 1;

  [[nodiscard]] TOPPLE_INLINE static Word64 key_of(Node brick) {
    const auto field = [&](int axis) {
      return static_cast<Word64>(brick[axis] + (1 << (key_bits - 1))) << axis * key_bits;
    };
    return field(0) | field(1) | field(2);
  }
  [[nodiscard]] TOPPLE_INLINE static Node brick_of(Word64 key) {
    const auto field = [&](int axis) {
      return static_cast<int>(key >> axis * key_bits & ((1 << key_bits) - 1)) - (1 << (key_bits - 1));
    };
    return {field(0), field(1), field(2)};
  }
  [[nodiscard]] TOPPLE_INLINE static Word64 moved(Word64 key, Node by) {
    const Node brick = brick_of(key);
    return key_of({brick[0] + by[0], brick[1] + by[1], brick[2] + by[2]});
  }

  /// The node before the first that a particle reaches. Those that it reaches are in this one's brick or the next.
  [[nodiscard]] TOPPLE_INLINE Node node_before(Vec3 position) const {
    const Vec3 node = shading::floor(position / cell);
    return {static_cast<int>(node.x) - 2, static_cast<int>(node.y) - 2, static_cast<int>(node.z) - 2};
  }

  [[nodiscard]] TOPPLE_INLINE Word64 home_of(const DrawnParticle& particle) const {
    if (!is_drawn_as(particle, DrawnAs::water) || !(greatest(abs(particle.position)) < 2e6F * cell)) return no_brick;
    const Node node = node_before(particle.position);
    return key_of({node[0] >> 2, node[1] >> 2, node[2] >> 2});
  }

  [[nodiscard]] TOPPLE_INLINE int find(Word64 key) const {
    const int brick = first_not_below(bricks, key);
    return brick < bricks.size && bricks[brick] == key ? brick : -1;
  }

  /// Of a node from -4 to 7 along each axis of a brick; -1 where there is none.
  [[nodiscard]] TOPPLE_INLINE int index_of(int brick, Node node) const {
    const int other = neighbours[27 * brick + 13 + (node[0] >> 2) + 3 * (node[1] >> 2) + 9 * (node[2] >> 2)];
    return other < 0 ? -1 : other * brick_nodes + (node[0] & 3) + 4 * (node[1] & 3) + 16 * (node[2] & 3);
  }

  TOPPLE_INLINE void splat_particle(const DrawnParticle& particle) const {
    const Word64 home = home_of(particle);
    if (home == no_brick) return;
    const int brick = find(home);
    const Node before = node_before(particle.position);
    const Vec3 place = particle.position / cell - shading::floor(particle.position / cell) + splat(1);
    for (int i = 0; i < brick_nodes; ++i) {
      const Node step{i & 3, i >> 2 & 3, i >> 4};
      const float nearness = 1 - length_squared(vector_of(step) - place) / 4;
      if (nearness <= 0) continue;
      const auto weight = static_cast<unsigned>(unit_weight * nearness * square(nearness));
      const auto channel = [&](int c) {
        return Word64{(weight * (particle.paint >> 8 * c & 0xFF) + 128) >> 8} << 16 * (c + 1);
      };
      const Node node{(before[0] & 3) + 1 + step[0], (before[1] & 3) + 1 + step[1], (before[2] & 3) + 1 + step[2]};
      atomic_add(nodes[index_of(brick, node)], weight | channel(0) | channel(1) | channel(2));
    }
  }

  [[nodiscard]] TOPPLE_INLINE static Vec3 vector_of(Node node) {
    return {static_cast<float>(node[0]), static_cast<float>(node[1]), static_cast<float>(node[2])};
  }
};

/// Each edge of the grid that the surface crosses gets a quad, with a corner in each of the four cells around it.
class WaterMesher {
 public:
  TOPPLE_INLINE WaterMesher(const WaterField& field, int index)
      : field_(field), brick_(index / WaterField::brick_nodes), node_{index & 3, index >> 2 & 3, index >> 4 & 3} {}

  /// A bit for each axis whose edge from this node is crossed.
  [[nodiscard]] TOPPLE_INLINE unsigned crossings() const {
    unsigned axes = 0;
    TOPPLE_UNROLL
    for (int axis = 0; axis < 3; ++axis) axes |= is_wet(node_) != is_wet(step(node_, axis, 1)) ? 1U << axis : 0;
    return axes;
  }

  [[nodiscard]] TOPPLE_INLINE std::array<Facet, 2> quad(int axis, Vec3 middle) const {
    const bool faces_up_axis = is_wet(node_);
    const int first = faces_up_axis ? next_axis(axis) : previous_axis(axis);
    const int second = faces_up_axis ? previous_axis(axis) : next_axis(axis);
    const Node behind = step(node_, first, -1);
    const std::array corners{corner(node_, middle), corner(behind, middle), corner(step(behind, second, -1), middle),
                             corner(step(node_, second, -1), middle)};
    const Word64 sums = sums_at(faces_up_axis ? node_ : step(node_, axis, 1));
    const auto channel = [&](int c) {
      return static_cast<Colour>(min(static_cast<int>((sums >> 16 * (c + 1) & 0xFFFF) * 256 / (sums & 0xFFFF)), 255))
             << 8 * c;
    };
    const Colour colour = channel(0) | channel(1) | channel(2);
    return {Facet{{corners[0], corners[1], corners[2]}, Facet::water, colour, Piece::clear},
            Facet{{corners[0], corners[2], corners[3]}, Facet::water, colour, Piece::clear}};
  }

 private:
  [[nodiscard]] TOPPLE_INLINE static Node step(Node node, int axis, int by) {
    return {node[0] + (axis == 0 ? by : 0), node[1] + (axis == 1 ? by : 0), node[2] + (axis == 2 ? by : 0)};
  }
  [[nodiscard]] TOPPLE_INLINE static Node corner_of(Node cell, int corner) {
    return {cell[0] + (corner & 1), cell[1] + (corner >> 1 & 1), cell[2] + (corner >> 2)};
  }

  [[nodiscard]] TOPPLE_INLINE Word64 sums_at(Node node) const {
    const int index = field_.index_of(brick_, node);
    return index < 0 ? 0 : field_.nodes[index];
  }
  /// Above 0 in the water. The root makes it nearly linear across the surface.
  [[nodiscard]] TOPPLE_INLINE float wetness(Node node) const {
    return sqrt(static_cast<float>(sums_at(node) & 0xFFFF) / (WaterField::unit_weight * WaterField::threshold)) - 1;
  }
  [[nodiscard]] TOPPLE_INLINE bool is_wet(Node node) const { return wetness(node) > 0; }

  /// The mean of a cell's crossings, with the normal from the density's slope around it.
  [[nodiscard]] TOPPLE_OUTLINE DrawnPoint corner(Node cell, Vec3 middle) const {
    Vec3 sum;
    float count = 0;
    for (int edge = 0; edge < 24; ++edge) {
      const int axis = edge / 8;
      if ((edge % 8 >> axis & 1) != 0) continue;
      const Node from = corner_of(cell, edge % 8);
      const float near = wetness(from);
      const float far = wetness(step(from, axis, 1));
      if ((near > 0) == (far > 0)) continue;
      sum += mul_add(unit_axis(axis), near / (near - far), WaterField::vector_of(corner_of({}, edge % 8)));
      ++count;
    }
    const Vec3 within = sum / count;
    const Node brick = WaterField::brick_of(field_.bricks[brick_]);
    const Node place{4 * brick[0] + cell[0], 4 * brick[1] + cell[1], 4 * brick[2] + cell[2]};
    return {WaterField::vector_of(place) * field_.cell - middle + within * field_.cell,
            pack_normal(normal_at(cell, within))};
  }

  /// Down the slope of a cubic B-spline through the nodes, which smooths away the single particles.
  [[nodiscard]] TOPPLE_INLINE Vec3 normal_at(Node cell, Vec3 within) const {
    const auto height = [](float x) {
      return abs(x) < 1 ? 2.0F / 3 - x * x * (1 - abs(x) / 2) : square(2 - abs(x)) * (2 - abs(x)) / 6;
    };
    const auto slope = [](float x) { return abs(x) < 1 ? x * (1.5F * abs(x) - 2) : -sign(x) * square(2 - abs(x)) / 2; };
    Vec3 sum;
    for (int i = 0; i < 64; ++i) {
      const Node by{(i & 3) - 1, (i >> 2 & 3) - 1, (i >> 4) - 1};
      const Vec3 gap = within - WaterField::vector_of(by);
      const Vec3 heights{height(gap.x), height(gap.y), height(gap.z)};
      sum -= Vec3{slope(gap.x) * heights.y * heights.z, heights.x * slope(gap.y) * heights.z,
                  heights.x * heights.y * slope(gap.z)} *
             wetness({cell[0] + by[0], cell[1] + by[1], cell[2] + by[2]});
    }
    return normalise(sum, {});
  }

  const WaterField& field_;
  int brick_;
  Node node_;
};

}  // namespace topple::photo
