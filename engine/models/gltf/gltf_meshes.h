#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "engine/io/json_reader.h"
#include "engine/models/assimp_reader.h"

namespace topple::models {

/// One for each of the file's meshes, in order. `binary` is the data of a GLB, and other buffers are in `folder`.
std::vector<NamedMesh> read_gltf_meshes(JsonValue root, std::string_view binary, const std::filesystem::path& folder);

}  // namespace topple::models
