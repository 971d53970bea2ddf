// The geometry of glTF's colliders, as shapes.
#pragma once

#include <map>
#include <memory>
#include <tuple>

#include "engine/models/gltf/nodes.h"
#include "engine/scene/file/tally.h"

namespace topple::models {

/// Any number of colliders may show one mesh, so they share its shape.
struct SharedPart {
  std::shared_ptr<const Shape> shape;
  Pose pose;
};

class ColliderReader {
 public:
  ColliderReader(const GltfFile& file, Lacking& lacking);

  /// Whether it is a plane with no end that lies where Topple's ground does.
  [[nodiscard]] bool is_ground(JsonValue geometry, const Affine& world) const;
  /// `placing` is the collider's node in the frame of its body. None if it is scaled to nothing, or is not known.
  std::optional<SharedPart> read(JsonValue geometry, const Affine& placing, bool moves);

 private:
  std::optional<Shape> implicit_shape(JsonValue shape, const Mat3& stretch, bool moves);
  std::shared_ptr<const Shape> mesh_shape(JsonValue geometry, const Mat3& stretch, bool moves);
  Shape plane(JsonValue parameters, Vec3 scale, bool moves);
  MeshShape gather(int node, const Mat3& stretch);

  const GltfFile* file_;
  Lacking* lacking_;
  std::vector<JsonValue> shapes_;
  std::size_t points_ = 0;
  scene_format::ShapeTally tally_;
  /// By mesh, stretch, `convexHull` and motion.
  std::map<std::tuple<int, std::array<std::uint32_t, 9>, bool, bool>, std::shared_ptr<const Shape>> made_;
};

}  // namespace topple::models
