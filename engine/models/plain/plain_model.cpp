#include "engine/models/plain/plain_model.h"

#include <fmt/format.h>

#include "engine/error.h"
#include "engine/io/files.h"
#include "engine/io/number.h"
#include "engine/mesh/step.h"
#include "engine/scene/file/format.h"

namespace topple::models {
namespace {

PlainModel prepare(const std::filesystem::path& path, std::string bytes, std::size_t most_faces) {
  if (bytes.empty()) throw InputError("is empty");
  if (has_extension(path, ".obj")) return prepare_obj(bytes);
  PlainModel model = (has_extension(path, ".stl") ? prepare_stl : prepare_ply)(std::move(bytes));
  if (model.declared_faces > most_faces)
    throw InputError(fmt::format("has {} faces, which is past the limit of {}", model.declared_faces, most_faces));
  return model;
}

SourceFiles source_of(const std::filesystem::path& path, std::string bytes) {
  SourceFiles files{.name = "model" + path.extension().string(), .folder = path.parent_path()};
  files.contents.emplace(files.name, std::move(bytes));
  return files;
}

}  // namespace

std::vector<NamedMesh> read_plain_meshes(const std::filesystem::path& path, std::string bytes) {
  PlainModel model = prepare(path, std::move(bytes), scene_format::most_triangles);
  std::vector<NamedMesh> meshes = read_meshes(source_of(path, std::move(model.bytes)));
  for (NamedMesh& mesh : meshes) {
    const std::size_t index = number_in<std::size_t>(mesh.name).value_or(model.names.size());
    mesh.name = index < model.names.size() ? model.names[index] : "";
    if (mesh.name.empty()) mesh.name = path.stem().string();
  }
  return meshes;
}

Polygons read_plain_polygons(const std::filesystem::path& path, std::string bytes) {
  PlainModel model = prepare(path, std::move(bytes), most_half_edges / 3);
  return read_polygons(source_of(path, std::move(model.bytes)));
}

}  // namespace topple::models
