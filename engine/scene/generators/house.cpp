#include "engine/scene/generators/house.h"

#include <array>
#include <span>

namespace topple {
namespace {

// Walls are planned in cells: half a brick with its share of the gap, which is also the wall's thickness with a gap.

double cell_of(Vec3 brick) { return brick.x - brick.z; }

/// Cells and rows run from the first of each pair up to, but not including, the second.
struct Opening {
  int left = 0, right = 0, bottom = 0, top = 0;
};

/// What starts at a cell: the number of cells that it takes, and whether it is masonry.
struct Stretch {
  int cells = 1;
  bool solid = true;
};

Stretch stretch_at(int cell, int row, bool whole_brick_fits, std::span<const Opening> openings) {
  constexpr int bearing = 2;
  for (const Opening& opening : openings) {
    if (row < opening.bottom || row > opening.top) continue;
    const bool lintel = row == opening.top;
    const int margin = lintel ? bearing : 0;
    if (cell == opening.left - margin) return {opening.right - opening.left + 2 * margin, lintel};
    if (cell + 1 == opening.left - margin) whole_brick_fits = false;
  }
  return {whole_brick_fits ? 2 : 1};
}

/// In the XY plane. It takes the corners in rows of the parity `corner_rows`, and leaves them in the others.
Layout side(int cells, int corner_rows, std::span<const Opening> openings, const HouseSize& size) {
  const double pitch = cell_of(size.brick);
  Layout layout;
  for (int row = 0; row < size.rows; ++row) {
    const int inset = row % 2 == corner_rows ? 0 : 1;
    for (int cell = inset; cell < cells - inset;) {
      const Stretch stretch = stretch_at(cell, row, cell % 2 == inset, openings);
      const Vec3 block{static_cast<float>((stretch.cells - 1) * pitch + size.brick.z), size.brick.y, size.brick.z};
      const Position place{(cell + (stretch.cells - cells) / 2.0) * pitch, (row + 0.5) * size.brick.y, 0};
      if (stretch.solid) layout.push_back({BoxShape{block}, place, {}, share_of(row, size.rows)});
      cell += stretch.cells;
    }
  }
  return layout;
}

}  // namespace

Layout house_walls(const HouseSize& size) {
  const int top = size.rows * 5 / 6;
  const auto window_at = [&](int middle) { return Opening{middle - 3, middle + 3, size.rows * 2 / 5, top}; };
  const std::array front{Opening{4, 11, 0, top}, window_at(size.length + 6)};
  const std::array back{window_at(size.length)};
  const std::array gable{window_at(size.depth)};
  const double x = (size.length - 0.5) * cell_of(size.brick);
  const double z = (size.depth - 0.5) * cell_of(size.brick);
  Layout layout = moved(side(2 * size.length, 0, front, size), {0, 0, z});
  append(layout, moved(side(2 * size.length, 0, back, size), {0, 0, -z}));
  for (const double end : {-x, x})
    append(layout, moved(side(2 * size.depth, 1, gable, size), {end, 0, 0}, radians(90)));
  return layout;
}

Layout house_roof(const HouseSize& size) {
  const auto eaves = static_cast<float>((size.depth + 1) * cell_of(size.brick));
  HullShape slice;
  for (const float x : {-size.brick.x / 2, size.brick.x / 2}) {
    slice.points.insert(slice.points.end(), {{x, 0, -eaves}, {x, 0, eaves}, {x, 0.6F * eaves, 0}});
  }
  Layout layout;
  for (int i = 0; i < size.length; ++i) {
    const Position place{centred(i, size.length) * 2 * cell_of(size.brick), 1.0 * size.rows * size.brick.y, 0};
    layout.push_back({slice, place, {}, share_of(i, size.length)});
  }
  return layout;
}

}  // namespace topple
