// Pipelines in scene files.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <tuple>

#include "engine/io/json_writer.h"
#include "engine/scene/change.h"
#include "engine/scene/file/format.h"
#include "engine/scene/file/tally.h"

namespace topple {
struct StepFile;
}

namespace topple::scene_format {

/// What a scene names: its files, each read once, and its meshes.
struct NamedFiles {
  std::filesystem::path folder;  ///< the scene's
  std::map<std::pair<std::string, int>, std::shared_ptr<const StepFile>> read;
  ShapeTally parts;  ///< of compounds, that are copies of what a pipeline makes
};

std::vector<Pipeline> read_meshes(JsonValue list, NamedFiles& files);
Reshape read_reshape(JsonValue json, NamedFiles& files);

/// Whether a shape is made by one of the "meshes".
bool names_mesh(JsonValue shape);

/// The "meshes" of a scene, for its shapes to name.
class MeshShelf {
 public:
  MeshShelf(JsonValue scene, NamedFiles& files);

  /// For a shape with a "name". A mesh holds its pipeline; a hull, a compound or a part of one is made here and now.
  const Shape& read_shape(JsonValue json, bool is_part);
  /// Those that none of the scene's shapes holds.
  [[nodiscard]] std::vector<Pipeline> spare(const Scene& scene) const;

 private:
  void count_parts(JsonValue shape, ShapeTally& tally);

  std::vector<Pipeline> pipelines_;
  std::map<std::tuple<std::size_t, std::size_t, bool>, Shape> made_;  ///< by pipeline, type and whether it is listed
};

/// Two that have one name get a number after it, and `name_among` says which.
Json write_meshes(std::span<const Pipeline> meshes, std::size_t depth);
std::string name_among(std::span<const Pipeline> meshes, const Pipeline& pipeline);
Json write_reshape(const Reshape& reshape);

/// A copy whose files are named as seen from `folder`; none if it names no file.
std::optional<Project> with_files_from(const Project& project, const std::filesystem::path& folder);

}  // namespace topple::scene_format
