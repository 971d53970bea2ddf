#pragma once

#include <span>
#include <vector>

#include "engine/models/gltf/nodes.h"

namespace topple::models {

/// glTF builds joints from limits on single axes. Each becomes the nearest of Topple's, or is left out and named.
std::vector<Joint> read_joints(const GltfFile& file, std::span<const int> body_of_node, const Scene& scene,
                               Lacking& lacking);

}  // namespace topple::models
