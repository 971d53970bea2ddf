#include "engine/scene/file/read_shape.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/collision/cooked_shape.h"
#include "engine/scene/file/meshes_file.h"
#include "engine/scene/file/read_values.h"
#include "engine/scene/triangulate.h"

namespace topple::scene_format {
namespace {

std::vector<Vec3> read_points(JsonValue json, std::size_t least, std::size_t most) {
  std::vector<Vec3> points;
  for (const JsonValue point : json.list(least, most)) points.push_back(read_vector(point));
  return points;
}

Shape read_box(JsonValue json) {
  json.allow_keys({"type", "size"});
  return BoxShape{read_vector(json.at("size"), ranges::size)};
}

Shape read_sphere(JsonValue json) {
  json.allow_keys({"type", "radius"});
  return SphereShape{read_float(json.at("radius"), ranges::size)};
}

template <class Round>
Shape read_round(JsonValue json) {
  json.allow_keys({"type", "radius", "height"});
  const NumberRange heights = std::is_same_v<Round, CapsuleShape> ? ranges::distance : ranges::size;
  return Round{read_float(json.at("radius"), ranges::size), read_float(json.at("height"), heights)};
}

Shape read_hull(JsonValue json) {
  json.allow_keys({"type", "points"});
  return HullShape{read_points(json.at("points"), 4, most_hull_points)};
}

Shape read_mesh(JsonValue json) {
  json.allow_keys({"type", "points", "faces"});
  MeshShape mesh{.points = read_points(json.at("points"), 3, most_mesh_points)};
  const int last_point = static_cast<int>(mesh.points.size()) - 1;
  std::vector<int> corners;
  for (const JsonValue face : json.at("faces").list(1, most_triangles)) {
    corners.clear();
    for (const JsonValue corner : face.list(3, most_corners)) corners.push_back(corner.integer(0, last_point));
    add_polygon(mesh, corners);
    if (mesh.faces.size() > most_triangles) face.fail(fmt::format("passes the limit of {} triangles", most_triangles));
  }
  return mesh;
}

Shape read_compound(JsonValue json, MeshShelf& meshes) {
  json.allow_keys({"type", "parts"});
  CompoundShape compound;
  for (const JsonValue entry : json.at("parts").list(1, most_parts)) {
    entry.allow_keys({"shape", "position", "rotation"});
    ShapePart& part = compound.parts.emplace_back();
    part.shape = read_shape(entry.at("shape"), meshes, true);
    if (const auto position = entry.find("position")) part.pose.position = read_vector(*position);
    if (const auto rotation = entry.find("rotation")) part.pose.rotation = read_rotation(*rotation);
  }
  return compound;
}

}  // namespace

Shape read_shape(JsonValue json, MeshShelf& meshes, bool is_part) {
  constexpr std::array readers{read_box,  read_sphere, read_round<CapsuleShape>, read_round<CylinderShape>,
                               read_hull, read_mesh};
  static_assert(readers.size() + 1 == shape_types.size());
  const std::size_t type = json.at("type").choice(shape_types);
  if (names_mesh(json)) return meshes.read_shape(json, is_part);
  return type < readers.size() ? readers[type](json) : read_compound(json, meshes);
}

void check_solid(const Shape& shape, JsonValue json) {
  HullStore hulls;
  blaming_value(json, "cannot be used: ", [&] { cook(shape, hulls); });
}

bool holds_mesh(const Shape& shape) {
  const auto* compound = std::get_if<CompoundShape>(&shape);
  if (compound == nullptr) return std::holds_alternative<MeshShape>(shape);
  return std::ranges::any_of(compound->parts, holds_mesh, &ShapePart::shape);
}

}  // namespace topple::scene_format
