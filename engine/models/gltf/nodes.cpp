#include "engine/models/gltf/nodes.h"

#include "engine/scene/file/read_values.h"

namespace topple::models {
namespace {

using scene_format::read_position;
constexpr NumberRange any_float{-1e30, 1e30};

Affine read_transform(JsonValue json) {
  if (const auto matrix = json.find("matrix")) {
    const auto m = scene_format::read_numbers<16>(*matrix, any_float);
    const auto column = [&](int i) { return Position{m[4 * i], m[4 * i + 1], m[4 * i + 2]}; };
    return {{narrow(column(0)), narrow(column(1)), narrow(column(2))}, column(3)};
  }
  Affine local;
  if (const auto translation = json.find("translation")) local.origin = read_position(*translation, any_float);
  if (const auto rotation = json.find("rotation")) local.linear = matrix_of(scene_format::read_rotation(*rotation));
  if (const auto scale = json.find("scale")) {
    local.linear = product(local.linear, scaling(narrow(read_position(*scale, any_float))));
  }
  return local;
}

void link_children(std::vector<GltfNode>& nodes) {
  for (std::size_t parent = 0; parent < nodes.size(); ++parent) {
    for (const JsonValue index : items_at(nodes[parent].json, {"children"})) {
      const int child = index_into(nodes, index);
      if (nodes[child].parent >= 0) index.fail("names a node that has a parent already");
      nodes[child].parent = static_cast<int>(parent);
      nodes[parent].children.push_back(child);
    }
  }
}

/// The roots and all below them, depth first.
std::vector<int> descend(const std::vector<GltfNode>& nodes, const std::set<int>& roots) {
  std::vector<int> order;
  std::vector<int> waiting(roots.rbegin(), roots.rend());
  while (!waiting.empty()) {
    order.push_back(waiting.back());
    waiting.pop_back();
    waiting.insert(waiting.end(), nodes[order.back()].children.rbegin(), nodes[order.back()].children.rend());
  }
  return order;
}

std::vector<int> nodes_in_scene(const GltfFile& file) {
  std::set<int> roots;
  for (std::size_t i = 0; i < file.nodes.size(); ++i) {
    if (file.nodes[i].parent < 0) roots.insert(static_cast<int>(i));
  }
  std::vector<int> all = descend(file.nodes, roots);
  if (all.size() < file.nodes.size()) file.root.at("nodes").fail("has a node that is its own ancestor");
  const std::vector<JsonValue> scenes = items_at(file.root, {"scenes"});
  if (scenes.empty()) return all;
  const auto chosen = file.root.find("scene");
  roots.clear();
  for (const JsonValue index : items_at(scenes[chosen ? index_into(scenes, *chosen) : 0], {"nodes"})) {
    const int root = index_into(file.nodes, index);
    if (file.nodes[root].parent >= 0) index.fail("names a node that has a parent");
    roots.insert(root);
  }
  return descend(file.nodes, roots);
}

}  // namespace

void read_nodes(GltfFile& file, const Affine& to_world) {
  for (const JsonValue json : items_at(file.root, {"nodes"})) {
    GltfNode node{.json = json, .local = read_transform(json)};
    if (const auto name = json.find("name")) node.name = name->text();
    if (const auto mesh = json.find("mesh")) node.mesh = index_into(file.meshes, *mesh);
    file.nodes.push_back(std::move(node));
  }
  link_children(file.nodes);
  file.in_scene = nodes_in_scene(file);
  for (const int index : file.in_scene) {
    GltfNode& node = file.nodes[index];
    node.world = (node.parent < 0 ? to_world : file.nodes[node.parent].world) * node.local;
  }
}

}  // namespace topple::models
