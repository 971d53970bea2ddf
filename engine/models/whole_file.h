#pragma once

#include <filesystem>
#include <string>

namespace topple::models {

/// Throws InputError for an OBJ, STL or PLY file that Assimp would take in part, or refuse without saying why: mostly
/// one that was cut short. Drops the padding that some programs leave after a binary STL.
void check_whole(const std::filesystem::path& path, std::string& bytes);

}  // namespace topple::models
