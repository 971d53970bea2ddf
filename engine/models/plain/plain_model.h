// OBJ, STL and PLY, made ready for Assimp. It takes a file that was cut short in part, skips a line that is indented,
// and drops a vertex that is spelt `.5`, all in silence. So text is checked here, and given to it in one spelling.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "engine/models/assimp_reader.h"

namespace topple::models {

struct PlainModel {
  std::string bytes;
  /// Assimp ends a name at its first space, so each object is named by its index in these.
  std::vector<std::string> names;
  std::size_t declared_faces = 0;  ///< of a file that is one object, and says how large
};

/// These throw InputError with the cause, and for text with the line.
PlainModel prepare_obj(std::string_view bytes);
PlainModel prepare_stl(std::string bytes);
PlainModel prepare_ply(std::string bytes);

/// These two go by the extension of `path`, whose contents `bytes` are.
std::vector<NamedMesh> read_plain_meshes(const std::filesystem::path& path, std::string bytes);
Polygons read_plain_polygons(const std::filesystem::path& path, std::string bytes);

}  // namespace topple::models
