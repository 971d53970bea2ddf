#include "engine/models/model.h"

#include <algorithm>

#include "engine/io/blame.h"
#include "engine/io/files.h"
#include "engine/models/gltf/read_gltf.h"
#include "engine/models/objects.h"
#include "engine/models/plain/plain_model.h"

namespace topple {
namespace {

Model read_plain_model(const std::filesystem::path& path, std::string bytes, const ModelOptions& options) {
  const std::vector<models::NamedMesh> meshes = models::read_plain_meshes(path, std::move(bytes));
  std::vector<models::PlacedObject> objects;
  for (const auto& [name, mesh, colour] : meshes) {
    objects.push_back({name, &mesh, models::file_to_world(options), colour});
  }
  return models::bodies_of(objects, options.as);
}

}  // namespace

bool is_model_file(const std::filesystem::path& path) {
  return std::ranges::any_of(model_extensions, [&](std::string_view ending) { return has_extension(path, ending); });
}

ModelOptions with_defaults(ModelOptions options, const std::filesystem::path& path) {
  // STL states neither, and nearly always comes from CAD or is meant for a printer.
  const bool is_stl = has_extension(path, ".stl");
  options.unit = options.unit.value_or(is_stl ? LengthUnit::millimetre : LengthUnit::metre);
  options.up = options.up.value_or(is_stl ? UpAxis::z : UpAxis::y);
  return options;
}

Model read_model(const std::filesystem::path& path, const ModelOptions& options) {
  const bool is_gltf = has_extension(path, ".gltf") || has_extension(path, ".glb");
  std::string bytes = read_file(path, is_gltf ? models::most_gltf_megabytes : models::most_model_megabytes);
  return blaming(path.string(), [&] {
    if (bytes.empty()) throw InputError("is empty");
    if (is_gltf) return models::read_gltf(bytes, path.parent_path(), with_defaults(options, path));
    return read_plain_model(path, std::move(bytes), with_defaults(options, path));
  });
}

}  // namespace topple
