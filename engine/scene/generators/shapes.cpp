#include "engine/scene/generators/shapes.h"

#include <numbers>

#include "engine/scene/generators/layout.h"

namespace topple {

CompoundShape hoop(float radius, float height, float thickness, int staves) {
  const SinCos half = sin_cos(std::numbers::pi / staves);
  const BoxShape stave{{static_cast<float>(2 * radius * half.sin), height, thickness}};
  CompoundShape ring;
  for (int i = 0; i < staves; ++i) {
    const double angle = 2 * std::numbers::pi * i / staves;
    const Position place = turned({0, 0, radius * half.cos - thickness / 2}, angle);
    ring.parts.push_back({stave, {narrow(place), turn_about(up, angle)}});
  }
  return ring;
}

MeshShape height_field(int cells, double width, const std::function<double(double x, double z)>& height_at) {
  const int side = cells + 1;
  MeshShape mesh;
  for (int i = 0; i < side * side; ++i) {
    const double x = centred(i % side, side) * width / cells;
    const double z = centred(i / side, side) * width / cells;
    mesh.points.push_back(narrow({x, height_at(x, z), z}));
    if (i % side == cells || i / side == cells) continue;
    mesh.faces.push_back({i, i + side, i + 1});
    mesh.faces.push_back({i + 1, i + side, i + side + 1});
  }
  return mesh;
}

}  // namespace topple
