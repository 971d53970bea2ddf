// The geometry of glTF's colliders, as shapes.
#pragma once

#include <map>
#include <tuple>

#include "engine/models/gltf/nodes.h"

namespace topple::models {

class ColliderReader {
 public:
  ColliderReader(const GltfFile& file, Lacking& lacking);

  /// Whether it is a plane with no end that lies where Topple's ground does.
  [[nodiscard]] bool is_ground(JsonValue geometry, const Affine& world) const;
  /// `placing` is the collider's node in the frame of its body. None if it is scaled to nothing, or is not known.
  std::optional<ShapePart> read(JsonValue geometry, const Affine& placing, bool moves);

 private:
  std::optional<Shape> implicit_shape(JsonValue shape, const Mat3& stretch, bool moves);
  std::optional<Shape> mesh_shape(JsonValue geometry, const Mat3& stretch, bool moves);
  Shape plane(JsonValue parameters, Vec3 scale, bool moves);
  MeshShape gather(int node, const Mat3& stretch);

  const GltfFile* file_;
  Lacking* lacking_;
  std::vector<JsonValue> shapes_;
  std::size_t points_ = 0;
  /// By mesh, stretch, `convexHull` and motion.
  std::map<std::tuple<int, std::array<std::uint32_t, 9>, bool, bool>, Shape> made_;
};

}  // namespace topple::models
