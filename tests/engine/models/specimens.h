// Meshes with known measures, and the files that hold them.
#pragma once

#include <fmt/format.h>

#include <string>

#include "engine/collision/cooked_shape.h"
#include "engine/models/mesh_tools.h"
#include "engine/models/tessellate.h"
#include "engine/simulation.h"

namespace topple::models {

/// Turns an outline of (radius, height), which runs up the outside, about Y.
inline MeshShape turned(const std::vector<std::pair<float, float>>& outline, int sides) {
  MeshShape mesh;
  for (const auto& [radius, y] : outline) {
    const int first = static_cast<int>(mesh.points.size());
    for (int i = 0; i < sides; ++i) {
      mesh.points.push_back(rotate(turn_about({0, 1, 0}, radians(360.0 * i / sides)), {radius, y, 0}));
      const int here = first + i;
      const int next = first + (i + 1) % sides;
      if (first > 0)
        mesh.faces.insert(mesh.faces.end(), {{here - sides, next - sides, next}, {here - sides, next, here}});
    }
  }
  return welded(mesh);
}

/// 8 cm across and 10 cm high, with a wall and a floor of this thickness; at 0, a single surface.
inline MeshShape cup(float wall, int sides = 32) {
  if (wall == 0) return turned({{0, 0}, {0.04F, 0}, {0.04F, 0.1F}}, sides);
  return turned({{0, 0}, {0.04F, 0}, {0.04F, 0.1F}, {0.04F - wall, 0.1F}, {0.04F - wall, wall}, {0, wall}}, sides);
}

inline MeshShape block(Vec3 size, Position middle) {
  MeshShape mesh;
  append(mesh, tessellate(BoxShape{size}).mesh, {.origin = middle});
  return welded(mesh);
}

inline std::string as_obj(const MeshShape& mesh) {
  std::string text;
  for (const Vec3& p : mesh.points) text += fmt::format("v {} {} {}\n", p.x, p.y, p.z);
  const auto count = std::ssize(mesh.points);
  for (const auto& [a, b, c] : mesh.faces) text += fmt::format("f {} {} {}\n", a - count, b - count, c - count);
  return text;
}

inline double volume_of(const Shape& shape) {
  HullStore hulls;
  return cook(shape, hulls).volume;
}

inline std::vector<BodyState> states_after(const Scene& scene, int steps) {
  const auto backend = open_cpu_backend(1);
  const auto simulation = backend->load(scene, {});
  for (int step = 0; step < steps; ++step) simulation->step();
  return simulation->states();
}

}  // namespace topple::models
