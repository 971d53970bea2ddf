#pragma once

#include <span>

#include "engine/scene/scene.h"

namespace topple {

/// Adds triangles that cover a polygon of three or more of the mesh's points, with its winding. It may be concave.
void add_polygon(MeshShape& mesh, std::span<const int> corners);

}  // namespace topple
