#include "engine/scene/generators/stacks.h"

#include <numbers>

namespace topple {

Layout flat_pyramid(int rows, Vec3 block) {
  Layout layout;
  for (int row = 0; row < rows; ++row) {
    for (int i = 0; i < rows - row; ++i) {
      const Position place{centred(i, rows - row) * row_pitch * block.x, (row + 0.5) * block.y, 0};
      layout.push_back({BoxShape{block}, place, {}, share_of(row, rows)});
    }
  }
  return layout;
}

Layout square_pyramid(int levels, Vec3 block) {
  Layout layout;
  for (int level = 0; level < levels; ++level) {
    const int side = levels - level;
    for (int i = 0; i < side * side; ++i) {
      const Position cell{centred(i / side, side) * row_pitch, level + 0.5, centred(i % side, side) * row_pitch};
      layout.push_back({BoxShape{block}, cell * widen(block), {}, share_of(level, levels)});
    }
  }
  return layout;
}

Layout wall(int columns, int rows, Vec3 brick, double gap) {
  const double pitch = brick.x + gap;
  const Vec3 half_brick{static_cast<float>(pitch / 2 - gap), brick.y, brick.z};
  Layout layout;
  for (int row = 0; row < rows; ++row) {
    const auto lay = [&](Vec3 size, double x) {
      layout.push_back({BoxShape{size}, {x, (row + 0.5) * brick.y, 0}, {}, share_of(row, rows)});
    };
    const bool shifted = row % 2 == 1;
    const int whole = shifted ? columns - 1 : columns;
    const double end = (columns / 2.0 - 0.25) * pitch;
    if (shifted) lay(half_brick, -end);
    for (int i = 0; i < whole; ++i) lay(brick, centred(i, whole) * pitch);
    if (shifted) lay(half_brick, end);
  }
  return layout;
}

Layout round_tower(int per_ring, int levels, double radius, Vec3 block) {
  Layout layout;
  for (int level = 0; level < levels; ++level) {
    for (int i = 0; i < per_ring; ++i) {
      const double angle = std::numbers::pi * (2 * i + level % 2) / per_ring;
      const Position place = turned({0, (level + 0.5) * block.y, radius}, angle);
      layout.push_back({BoxShape{block}, place, turn_about(up, angle), share_of(level, levels)});
    }
  }
  return layout;
}

Layout arch(int stones, double span, double thickness, float depth) {
  const double middle = (span + thickness) / 2;
  const double wedge = std::numbers::pi / stones;
  const SinCos half = sin_cos(wedge / 2);
  HullShape stone;
  for (const double radius : {span / 2, span / 2 + thickness}) {
    for (const double side : {-1.0, 1.0}) {
      for (const double z : {-depth / 2.0, depth / 2.0}) {
        stone.points.push_back(narrow({radius * half.cos - middle, side * radius * half.sin, z}));
      }
    }
  }
  Layout layout;
  for (int i = 0; i < stones; ++i) {
    const double angle = (i + 0.5) * wedge;
    const SinCos place = sin_cos(angle);
    layout.push_back({stone, {middle * place.cos, middle * place.sin, 0}, turn_about({0, 0, 1}, angle), place.sin});
  }
  return layout;
}

}  // namespace topple
