// Assimp decodes the meshes, but it forgets the numbers of nodes and meshes, by which the physics refers to them. So it
// is given a file with nothing but the geometry, in which each mesh has one node, named by its number.
#include "engine/models/gltf/gltf_meshes.h"

#include <fmt/format.h>

#include <charconv>

#include "engine/io/files.h"
#include "engine/io/json_writer.h"
#include "engine/io/suggestion.h"
#include "engine/models/colour.h"
#include "engine/models/gltf/glb.h"
#include "engine/models/gltf/lookup.h"
#include "engine/scene/file/read_values.h"

namespace topple::models {
namespace {

Json copy_of(JsonValue value) {
  constexpr NumberRange any{-1e308, 1e308};
  if (value.kind() == JsonKind::null) return {"null"};
  if (value.kind() == JsonKind::boolean) return json(value.boolean());
  if (value.kind() == JsonKind::number) return json(value.number(any));
  if (value.kind() == JsonKind::text) return json(value.text());
  JsonArray array;
  JsonObject object;
  for (const JsonValue item : value) {
    if (value.kind() == JsonKind::array) array.add(copy_of(item));
    if (value.kind() == JsonKind::object) object.add(item.key(), copy_of(item));
  }
  return value.kind() == JsonKind::array ? array.done() : object.done();
}

std::string unescape(std::string_view uri) {
  std::string path;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    unsigned char byte = 0;
    const bool escaped = uri[i] == '%' && i + 2 < uri.size() &&
                         std::from_chars(&uri[i + 1], &uri[i + 2] + 1, byte, 16).ptr == &uri[i + 2] + 1;
    path += escaped ? static_cast<char>(byte) : uri[i];
    if (escaped) i += 2;
  }
  return path;
}

std::filesystem::path buffer_path(JsonValue uri, const std::filesystem::path& folder) {
  const std::filesystem::path name = std::filesystem::path(unescape(uri.text())).lexically_normal();
  // A model from a stranger must not carry the user's other files into a scene.
  if (name.empty() || name.is_absolute() || *name.begin() == "..") uri.reject("a file in the model's folder, or below");
  std::error_code missing;
  if (!std::filesystem::is_regular_file(folder / name, missing)) {
    uri.fail(fmt::format("is {}, but there is no such file beside the model", quote(uri.text())));
  }
  return folder / name;
}

Json buffers_of(JsonValue root, std::string_view binary, const std::filesystem::path& folder, SourceFiles& files) {
  JsonArray buffers;
  std::map<std::filesystem::path, std::string> names;
  std::uintmax_t total = 0;
  for (const JsonValue buffer : items_at(root, {"buffers"})) {
    const auto uri = buffer.find("uri");
    if (uri && uri->text().starts_with("data:")) {
      buffers.add(copy_of(buffer));
      continue;
    }
    const std::filesystem::path path = uri ? buffer_path(*uri, folder) : "";
    const auto [name, is_new] = names.try_emplace(path, fmt::format("{}.bin", names.size()));
    std::string& bytes = files.contents[name->second];
    total += is_new && uri ? std::filesystem::file_size(path) : 0;
    if (total > most_gltf_megabytes * 1'000'000)
      buffer.fail(fmt::format("passes the limit of {} MB for all the buffers", most_gltf_megabytes));
    if (is_new) bytes = uri ? read_file(path, most_gltf_megabytes) : binary;
    const int size = buffer.at("byteLength").integer(0, static_cast<int>(bytes.size()));
    buffers.add(JsonObject().add("uri", name->second).add("byteLength", size).done());
  }
  return buffers.done();
}

Json geometry_of(JsonValue mesh) {
  JsonArray primitives;
  for (const JsonValue primitive : items_at(mesh, {"primitives"})) {
    const auto positions = find_path(primitive, {"attributes", "POSITION"});
    if (!positions) continue;
    JsonObject bare;
    bare.add("attributes", JsonObject().add("POSITION", copy_of(*positions)).done());
    for (const std::string_view key : {"indices", "mode"}) {
      if (const auto member = primitive.find(key)) bare.add(key, copy_of(*member));
    }
    primitives.add(bare.done());
  }
  return JsonObject().add("primitives", primitives.done()).done();
}

std::optional<Colour> colour_of(JsonValue mesh, const std::vector<JsonValue>& materials) {
  for (const JsonValue primitive : items_at(mesh, {"primitives"})) {
    const auto material = primitive.find("material");
    if (!material) continue;
    const auto factor =
        find_path(materials[index_into(materials, *material)], {"pbrMetallicRoughness", "baseColorFactor"});
    if (!factor) continue;
    const auto [red, green, blue, alpha] = scene_format::read_numbers<4>(*factor, scene_format::ranges::component);
    return pack_colour(to_srgb(narrow({red, green, blue})));
  }
  return std::nullopt;
}

}  // namespace

std::vector<NamedMesh> read_gltf_meshes(JsonValue root, std::string_view binary, const std::filesystem::path& folder) {
  const std::vector<JsonValue> listed = items_at(root, {"meshes"});
  const std::vector<JsonValue> materials = items_at(root, {"materials"});
  std::vector<NamedMesh> meshes;
  if (listed.empty()) return meshes;
  JsonArray geometry;
  JsonArray nodes;
  JsonArray roots;
  for (const JsonValue mesh : listed) {
    geometry.add(geometry_of(mesh));
    nodes.add(JsonObject().add("name", std::to_string(meshes.size())).add("mesh", meshes.size()).done());
    roots.add(meshes.size());
    const auto name = mesh.find("name");
    meshes.push_back({.name = std::string(name ? name->text() : ""), .colour = colour_of(mesh, materials)});
  }
  SourceFiles files{.name = "model.gltf"};
  JsonObject bare;
  bare.add("asset", JsonObject().add("version", "2.0").done()).add("buffers", buffers_of(root, binary, folder, files));
  for (const std::string_view key : {"bufferViews", "accessors"}) {
    if (const auto list = root.find(key)) bare.add(key, copy_of(*list));
  }
  bare.add("meshes", geometry.done()).add("nodes", nodes.done()).add("scene", 0);
  bare.add("scenes", JsonArray().add(JsonObject().add("nodes", roots.done()).done()).done());
  files.contents[files.name] = bare.done().text;
  for (NamedMesh& decoded : read_meshes(files)) meshes.at(std::stoul(decoded.name)).mesh = std::move(decoded.mesh);
  return meshes;
}

}  // namespace topple::models
