// A ramp is a hull with the corners of a wedge, so that it needs no shape of its own.
#pragma once

#include <optional>

#include "engine/scene/scene.h"

namespace topple::app {

/// It stands on y = 0, and slopes down toward +X.
inline HullShape wedge(Vec3 size) {
  HullShape hull;
  for (const float z : {-0.5F, 0.5F}) {
    for (const Vec3 corner : {Vec3{-0.5F, 0, z}, Vec3{0.5F, 0, z}, Vec3{-0.5F, 1, z}})
      hull.points.push_back(corner * size);
  }
  return hull;
}

/// None for a shape that `wedge` does not make.
inline std::optional<Vec3> size_of_wedge(const Shape& shape) {
  const auto* hull = std::get_if<HullShape>(&shape);
  if (hull == nullptr || hull->points.empty()) return std::nullopt;
  const Vec3 size = hull->points.back() * Vec3{-2, 1, 2};
  return least(size) > 0 && *hull == wedge(size) ? std::optional(size) : std::nullopt;
}

}  // namespace topple::app
