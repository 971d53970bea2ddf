#pragma once

#include <filesystem>
#include <string_view>

#include "engine/models/gltf/glb.h"
#include "engine/models/model.h"

namespace topple::models {

/// Reads a .gltf or a .glb, whose other files are in `folder`. The options have been through `with_defaults`.
Model read_gltf(std::string_view bytes, const std::filesystem::path& folder, const ModelOptions& options);

}  // namespace topple::models
