#include "engine/models/gltf/read_colliders.h"

#include <fmt/format.h>

#include <bit>

#include "engine/io/suggestion.h"
#include "engine/models/decompose.h"
#include "engine/models/gltf/glb.h"
#include "engine/models/mesh_tools.h"
#include "engine/models/objects.h"
#include "engine/models/tessellate.h"
#include "engine/scene/file/read_values.h"

namespace topple::models {
namespace {

namespace ranges = scene_format::ranges;

bool nearly_equal(float a, float b) { return abs(a - b) <= 1e-4F * max(a, b); }

float length_or(std::optional<JsonValue> parameters, std::string_view key, float usual) {
  return parameters ? static_cast<float>(number_or(*parameters, key, ranges::distance, usual)) : usual;
}

void check_lengths(JsonValue shape, Vec3 lengths) {
  if (least(lengths) >= ranges::size.low && greatest(lengths) <= ranges::size.high) return;
  shape.fail(fmt::format("must come to between {:g} and {:g} m each way, once it is scaled", ranges::size.low,
                         ranges::size.high));
}

/// A sphere, a capsule or a cylinder. One that is tapered or squashed becomes a hull.
Shape round_shape(JsonValue shape, std::string_view type, Vec3 scale) {
  const auto parameters = shape.find(type);
  RoundSolid solid{length_or(parameters, "radiusBottom", 0.25F), length_or(parameters, "radiusTop", 0.25F),
                   length_or(parameters, "height", 0.5F), type != "cylinder"};
  if (type == "sphere") solid = {length_or(parameters, "radius", 0.5F), length_or(parameters, "radius", 0.5F), 0, true};
  const float radius = max(solid.bottom_radius, solid.top_radius);
  check_lengths(shape, scale * Vec3{radius, solid.has_caps ? max(radius, solid.height) : solid.height, radius});
  const bool stays_round = nearly_equal(scale.x, scale.z) && (!solid.has_caps || nearly_equal(scale.x, scale.y));
  if (!stays_round || !nearly_equal(solid.bottom_radius, solid.top_radius)) {
    MeshShape stretched;
    append(stretched, tessellate(solid).mesh, {scaling(scale)});
    return convex_shape(stretched.points);
  }
  if (type == "sphere") return SphereShape{radius * scale.x};
  if (type == "capsule") return CapsuleShape{radius * scale.x, solid.height * scale.y};
  return CylinderShape{radius * scale.x, solid.height * scale.y};
}

}  // namespace

ColliderReader::ColliderReader(const GltfFile& file, Lacking& lacking)
    : file_(&file), lacking_(&lacking), shapes_(items_at(file.root, {"extensions", shapes_extension, "shapes"})) {}

bool ColliderReader::is_ground(JsonValue geometry, const Affine& world) const {
  const auto index = geometry.find("shape");
  if (!index) return false;
  const JsonValue shape = shapes_[index_into(shapes_, *index)];
  const bool endless = !find_path(shape, {"plane", "sizeX"}) && !find_path(shape, {"plane", "sizeZ"});
  return shape.at("type").text() == "plane" && endless && std::abs(world.origin.y) < 1e-6 &&
         normalise(world.linear.y, {}).y > 0.999999F;
}

std::optional<SharedPart> ColliderReader::read(JsonValue geometry, const Affine& placing, bool moves) {
  const auto [rotation, stretch] = split_rotation(placing.linear);
  if (scale_of(stretch) == Vec3{}) return std::nullopt;
  const Pose pose{narrow(placing.origin), rotation};
  check_size(std::array{pose.position, scale_of(stretch)});
  if (const auto index = geometry.find("shape")) {
    std::optional<Shape> shape = implicit_shape(shapes_[index_into(shapes_, *index)], stretch, moves);
    if (!shape) return std::nullopt;
    return SharedPart{std::make_shared<const Shape>(std::move(*shape)), pose};
  }
  SharedPart part{mesh_shape(geometry, stretch, moves), pose};
  scene_format::blaming_value(geometry, "", [&] { tally_.add(*part.shape); });
  return part;
}

std::optional<Shape> ColliderReader::implicit_shape(JsonValue shape, const Mat3& stretch, bool moves) {
  const std::string_view type = shape.at("type").text();
  const Vec3 scale = scale_of(stretch);
  if (type == "sphere" || type == "capsule" || type == "cylinder") return round_shape(shape, type, scale);
  if (type == "plane") return plane(shape, scale, moves);
  if (type != "box") {
    lacking_->insert(fmt::format("shapes of type {} (left out)", quote(type)));
    return std::nullopt;
  }
  const auto given = find_path(shape, {"box", "size"});
  const Vec3 size = scale * (given ? scene_format::read_vector(*given, ranges::distance) : splat(1));
  check_lengths(shape, size);
  return BoxShape{size};
}

Shape ColliderReader::plane(JsonValue shape, Vec3 scale, bool moves) {
  constexpr float endless = 1000;
  const float x = length_or(shape.find("plane"), "sizeX", endless / scale.x) * scale.x / 2;
  const float z = length_or(shape.find("plane"), "sizeZ", endless / scale.z) * scale.z / 2;
  check_lengths(shape, {x, x, z});
  if (!find_path(shape, {"plane", "sizeX"}) || !find_path(shape, {"plane", "sizeZ"})) {
    lacking_->insert("endless planes other than the ground (made 1 km across)");
  }
  const MeshShape mesh = rectangle(x, z);
  return moves ? convex_shape(mesh.points) : mesh;
}

MeshShape ColliderReader::gather(int node, const Mat3& stretch) {
  MeshShape whole;
  for (std::vector<std::pair<int, Affine>> waiting{{node, {stretch}}}; !waiting.empty();) {
    const auto [index, placing] = waiting.back();
    waiting.pop_back();
    const GltfNode& next = file_->nodes[index];
    const MeshShape nothing{.points = {{}}};  // a node with no mesh takes time too
    count_points(points_, next.mesh < 0 ? nothing : file_->meshes[next.mesh].mesh);
    if (next.mesh >= 0) append(whole, file_->meshes[next.mesh].mesh, placing);
    for (const int child : next.children) waiting.emplace_back(child, placing * file_->nodes[child].local);
  }
  return whole;
}

std::shared_ptr<const Shape> ColliderReader::mesh_shape(JsonValue geometry, const Mat3& stretch, bool moves) {
  // Drafts of the extension name a node, with all below it, or a mesh.
  const auto named_mesh = geometry.find("mesh");
  const int node = named_mesh ? -1 : index_into(file_->nodes, geometry.at("node"));
  int mesh = named_mesh ? index_into(file_->meshes, *named_mesh) : -1;
  if (node >= 0 && file_->nodes[node].children.empty()) mesh = file_->nodes[node].mesh;
  const bool convex = is_set(geometry, "convexHull");
  const std::tuple key(mesh >= 0 ? mesh : -1 - node, std::bit_cast<std::array<std::uint32_t, 9>>(stretch), convex,
                       moves);
  if (const auto found = made_.find(key); found != made_.end()) return found->second;

  MeshShape whole;
  if (mesh >= 0) {
    count_points(points_, file_->meshes[mesh].mesh);
    append(whole, file_->meshes[mesh].mesh, {stretch});
  } else {
    whole = gather(node, stretch);
  }
  check_size(whole.points);
  whole = welded(whole);
  if (whole.points.empty()) geometry.fail("has no triangles");
  const auto make = [&]() -> Shape {
    if (convex || whole.faces.empty()) return convex_shape(whole.points);
    return moves ? decompose(whole) : whole;
  };
  return made_[key] = std::make_shared<const Shape>(scene_format::blaming_value(geometry, "", make));
}

}  // namespace topple::models
