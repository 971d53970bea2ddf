#include "engine/models/gltf/gltf_lists.h"

#include "engine/models/gltf/glb.h"
#include "engine/models/mesh_tools.h"

namespace topple::models {
namespace {

// OpenGL's numbers for these types.
constexpr int unsigned_component = 5125;
constexpr int float_component = 5126;

}  // namespace

JsonObject GltfData::accessor(std::span<const std::byte> data, std::size_t count, std::string_view type,
                              int component) {
  const int view =
      views_.add(JsonObject().add("buffer", 0).add("byteOffset", bytes_.size()).add("byteLength", data.size()));
  bytes_.append(reinterpret_cast<const char*>(data.data()), data.size());
  return JsonObject().add("bufferView", view).add("componentType", component).add("count", count).add("type", type);
}

int GltfData::add(std::span<const float> ascending) {
  JsonObject scalars = accessor(std::as_bytes(ascending), ascending.size(), "SCALAR", float_component);
  return accessors_.add(scalars.add("min", list_of(ascending.front())).add("max", list_of(ascending.back())));
}

int GltfData::add(std::span<const Vec3> vectors) {
  const Aabb bounds = bounds_of(vectors);
  JsonObject triples = accessor(std::as_bytes(vectors), vectors.size(), "VEC3", float_component);
  return accessors_.add(triples.add("min", bounds.low).add("max", bounds.high));
}

int GltfData::add(std::span<const Quat> rotations) {
  return accessors_.add(accessor(std::as_bytes(rotations), rotations.size(), "VEC4", float_component));
}

int GltfData::add(std::span<const std::array<int, 3>> faces) {
  return accessors_.add(accessor(std::as_bytes(faces), 3 * faces.size(), "SCALAR", unsigned_component));
}

void GltfData::put(JsonObject& root) const {
  accessors_.put(root, "accessors");
  views_.put(root, "bufferViews");
  if (!bytes_.empty()) root.add("buffers", list_of(JsonObject().add("byteLength", bytes_.size()).done()));
}

void add_physics(JsonObject& node, const JsonObject& physics) {
  node.add("extensions", JsonObject().add(physics_extension, physics.done()).done());
}

void add_pose(JsonObject& node, Position position, Quat rotation) {
  if (position != Position{}) node.add("translation", position);
  if (rotation != Quat{}) node.add("rotation", rotation);
}

}  // namespace topple::models
