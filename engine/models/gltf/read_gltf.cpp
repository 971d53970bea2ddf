#include "engine/models/gltf/read_gltf.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/io/suggestion.h"
#include "engine/models/gltf/gltf_meshes.h"
#include "engine/models/gltf/read_bodies.h"
#include "engine/models/objects.h"

namespace topple::models {
namespace {

void check_readable(JsonValue root) {
  const JsonValue version = root.at("asset").at("version");
  if (!version.text().starts_with("2.")) version.reject("\"2.0\"");
  for (const JsonValue extension : items_at(root, {"extensionsRequired"})) {
    // Extensions that concern only looks can be passed over.
    for (const std::string_view word : {"compression", "quantization", "instancing"}) {
      if (extension.text().find(word) == std::string_view::npos) continue;
      extension.fail(fmt::format("is {}, which Topple lacks; export the model without it", quote(extension.text())));
    }
  }
}

Model objects_as_bodies(const GltfFile& file, ImportAs as) {
  std::vector<PlacedObject> objects;
  for (const int index : file.in_scene) {
    const GltfNode& node = file.nodes[index];
    if (node.mesh < 0 || file.meshes[node.mesh].mesh.points.empty()) continue;
    const auto& [name, mesh, colour] = file.meshes[node.mesh];
    objects.push_back({node.name.empty() ? name : node.name, &mesh, node.world, colour});
  }
  return bodies_of(objects, as);
}

}  // namespace

Model read_gltf(std::string_view bytes, const std::filesystem::path& folder, const ModelOptions& options) {
  const GlbChunks chunks = split_glb(bytes);
  const JsonDocument document(chunks.json);
  check_readable(document.root());
  GltfFile file{.root = document.root(),
                .metres = static_cast<float>(unit_metres[static_cast<int>(*options.unit)]),
                .meshes = read_gltf_meshes(document.root(), chunks.binary, folder)};
  read_nodes(file, file_to_world(options));
  const auto has_physics = [&](int node) { return physics_of(file.nodes[node]).has_value(); };
  Model model =
      std::ranges::any_of(file.in_scene, has_physics) ? read_bodies(file) : objects_as_bodies(file, options.as);
  if (file.root.find("skins")) model.lacking.emplace_back("skins (meshes are taken unposed)");
  const auto uses_instances = [](const GltfNode& node) {
    return find_path(node.json, {"extensions", "EXT_mesh_gpu_instancing"}).has_value();
  };
  if (std::ranges::any_of(file.nodes, uses_instances))
    model.lacking.emplace_back("GPU instances (one of each is taken)");
  return model;
}

}  // namespace topple::models
