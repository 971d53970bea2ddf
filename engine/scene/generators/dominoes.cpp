#include "engine/scene/generators/dominoes.h"

#include <algorithm>
#include <numbers>

namespace topple {

Layout domino_path(std::span<const Position> path, double spacing, Vec3 domino) {
  Layout layout;
  double travelled = 0;
  const auto next_stop = [&] { return static_cast<double>(layout.size()) * spacing; };
  for (std::size_t i = 1; i < path.size(); ++i) {
    const Position leg = path[i] - path[i - 1];
    const double leg_length = length(narrow(leg));
    const Quat heading = turn_about(up, angle_of(narrow(leg).x, -narrow(leg).z));
    while (next_stop() < travelled + leg_length) {
      const Position foot = path[i - 1] + leg * ((next_stop() - travelled) / leg_length);
      layout.push_back({BoxShape{domino}, foot + Position{0, domino.y / 2, 0}, heading, next_stop()});
    }
    travelled += leg_length;
  }
  for (LaidPiece& piece : layout) piece.along /= travelled;
  return layout;
}

void grow_last(Layout& run, int giants, double spacing) {
  constexpr float growth = 1.3F;  // safely short of the 1.5 that a domino can topple (Whitehead, 1983)
  const int count = static_cast<int>(run.size());
  for (int i = std::max(count - giants, 1); i < count; ++i) {
    const LaidPiece& before = run[i - 1];
    const Vec3 size = std::get<BoxShape>(before.shape).size;
    const Vec3 gain = size * ((growth - 1) / 2);
    run[i].shape = BoxShape{size * growth};
    run[i].rotation = before.rotation;
    run[i].position =
        before.position + widen(rotate(before.rotation, {static_cast<float>(spacing) + gain.x, gain.y, 0}));
    spacing *= growth;
  }
}

void tip_over(LaidPiece& domino) {
  const Vec3 size = std::get<BoxShape>(domino.shape).size;
  const Vec3 edge{size.x / 2, -size.y / 2, 0};
  const Quat lean = turn_about({0, 0, -1}, angle_of(size.y, size.x) + radians(6));
  domino.position += widen(rotate(domino.rotation, edge - rotate(lean, edge)));
  domino.rotation = domino.rotation * lean;
}

std::vector<Position> spiral_path(double radius, double growth, double length) {
  constexpr double angle_step = 0.005;
  std::vector<Position> path{{radius, 0, 0}};
  while (length > 0) {
    const double angle = angle_step * static_cast<double>(path.size());
    const Position next = turned({radius + growth * angle / (2 * std::numbers::pi), 0, 0}, angle);
    length -= topple::length(narrow(next - path.back()));
    path.push_back(next);
  }
  return path;
}

}  // namespace topple
