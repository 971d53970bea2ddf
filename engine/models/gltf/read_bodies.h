// KHR_physics_rigid_bodies, as a scene.
#pragma once

#include "engine/models/gltf/glb.h"
#include "engine/models/gltf/nodes.h"
#include "engine/models/model.h"

namespace topple::models {

inline std::optional<JsonValue> physics_of(const GltfNode& node) {
  return find_path(node.json, {"extensions", physics_extension});
}

inline std::optional<JsonValue> physics_of(const GltfNode& node, std::string_view part) {
  return find_path(node.json, {"extensions", physics_extension, part});
}

Model read_bodies(const GltfFile& file);

}  // namespace topple::models
