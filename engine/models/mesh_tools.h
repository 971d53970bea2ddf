// Small operations on triangle meshes.
#pragma once

#include <span>
#include <vector>

#include "engine/math/bounds.h"
#include "engine/models/affine.h"
#include "engine/scene/scene.h"

namespace topple::models {

Aabb bounds_of(std::span<const Vec3> points);

/// Adds `more`, moved by `placing`. A mirror keeps the outside out.
void append(MeshShape& mesh, const MeshShape& more, const Affine& placing = {});

/// Joins equal points, and drops triangles with a repeated corner and points that no triangle uses. A mesh with no
/// triangles is a cloud, and keeps its points.
MeshShape welded(const MeshShape& mesh);

/// The sets of triangles that share points, in order of first appearance.
std::vector<MeshShape> connected_parts(const MeshShape& mesh);

struct MeshMeasures {
  double area = 0;
  double volume = 0;     ///< negative if it is inside out
  double hole_area = 0;  ///< of the openings that its loose edges surround
};

/// Of a welded mesh.
MeshMeasures measure(const MeshShape& mesh);

}  // namespace topple::models
