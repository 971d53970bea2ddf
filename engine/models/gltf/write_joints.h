#pragma once

#include <vector>

#include "engine/models/gltf/gltf_lists.h"
#include "engine/scene/scene.h"

namespace topple::models {

/// Adds a node for each end of each joint. Returns those of each body, and last of all the world's.
std::vector<std::vector<int>> write_joints(const Scene& scene, GltfLists& lists);

}  // namespace topple::models
