// Shapes as triangles with normals, for other programs to draw.
#pragma once

#include <vector>

#include "engine/scene/scene.h"

namespace topple::models {

struct ShadedMesh {
  MeshShape mesh;
  std::vector<Vec3> normals;  ///< one for each point
};

/// A cylinder along Y, or with caps a capsule, whose ends may differ.
struct RoundSolid {
  float bottom_radius = 0;
  float top_radius = 0;
  float height = 0;
  bool has_caps = false;
};

ShadedMesh tessellate(const RoundSolid& solid);
ShadedMesh tessellate(const Shape& shape);

/// In the plane y = 0, facing up.
MeshShape rectangle(float half_x, float half_z);

}  // namespace topple::models
