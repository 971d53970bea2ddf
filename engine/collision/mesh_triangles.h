#pragma once

#include <vector>

#include "engine/collision/triangle.h"
#include "engine/scene/scene.h"

namespace topple {

/// A mesh's triangles, each with its bends and kinks. Equal points are one point, triangles with no area are left
/// out, and winding does not matter. Throws InputError for a face that names no point.
std::vector<Triangle> triangles_of(const MeshShape& mesh);

}  // namespace topple
