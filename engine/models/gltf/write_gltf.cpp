#include "engine/models/gltf/write_gltf.h"

#include <fmt/format.h>

#include "engine/collision/cooked_shape.h"
#include "engine/error.h"
#include "engine/models/colour.h"
#include "engine/models/gltf/extras.h"
#include "engine/models/gltf/glb.h"
#include "engine/models/gltf/write_joints.h"
#include "engine/models/tessellate.h"
#include "engine/scene/materials.h"

namespace topple::models {
namespace {

constexpr Colour ground_colour = 0x80858C;

JsonObject implicit(std::string_view type, const JsonObject& parameters) {
  return JsonObject().add("type", type).add(type, parameters.done());
}

JsonObject round_shape(std::string_view type, float radius, float height) {
  return implicit(type, JsonObject().add("height", height).add("radiusBottom", radius).add("radiusTop", radius));
}

/// None for a hull or a mesh.
std::optional<JsonObject> implicit_shape(const Shape& shape) {
  const auto ball = [](float radius) { return implicit("sphere", JsonObject().add("radius", radius)); };
  if (const auto* box = std::get_if<BoxShape>(&shape)) return implicit("box", JsonObject().add("size", box->size));
  if (const auto* sphere = std::get_if<SphereShape>(&shape)) return ball(sphere->radius);
  if (const auto* cylinder = std::get_if<CylinderShape>(&shape)) {
    return round_shape("cylinder", cylinder->radius, cylinder->height);
  }
  const auto* capsule = std::get_if<CapsuleShape>(&shape);
  if (capsule == nullptr) return std::nullopt;
  return capsule->height > 0 ? round_shape("capsule", capsule->radius, capsule->height) : ball(capsule->radius);
}

class Writer {
 public:
  Writer(const Scene& start, const Scene& end) : start_(&start), end_(&end), children_(write_joints(start, lists_)) {
    roots_ = children_.back();
  }

  void add_body(std::size_t id, const Track& track) {
    if (track.times.empty()) return;
    const bool has_physics = id < start_->bodies.size() && !start_->bodies[id].start.parked;
    const Body& body = (has_physics ? start_ : end_)->bodies[id];
    JsonObject node;
    node.add("name", body.name.empty() ? fmt::format("body {}", id) : body.name);
    if (has_physics) {
      add_pose(node, body.start.position, body.start.rotation);
      add_body_physics(node, body, children_[id]);
    } else {
      add_pose(node, widen(track.positions.front()), track.rotations.front());
      node.add("mesh", mesh_of(end_->shapes[body.shape], colour_of(body)));
      if (track.toggles.front() > 0) node.add("scale", Vec3{});
    }
    roots_.push_back(lists_.nodes.add(node));
    animate(roots_.back(), track);
  }

  void add_ground(const Surface& surface) {
    float reach = 1;
    for (const Body& body : start_->bodies) reach = max(reach, 3 * greatest(abs(narrow(body.start.position))));
    ground_ = rectangle(reach, reach);
    JsonObject node;
    node.add("name", "ground").add("mesh", mesh_of(ground_, ground_colour));
    const int plane = lists_.shapes.share(implicit("plane", JsonObject()));
    add_physics(node, JsonObject().add("collider", collider(JsonObject().add("shape", plane), surface)));
    add_extras(node, Body{.surface = surface});
    roots_.push_back(lists_.nodes.add(node));
  }

  void write(OutputFile& file) const {
    const std::string& binary = lists_.data.bytes();
    const std::string front = glb_front(root().text, binary.size());
    if (front.size() + binary.size() > most_gltf_megabytes * 1'000'000) {
      throw InputError(fmt::format("the export would pass the limit of {} MB", most_gltf_megabytes));
    }
    file.write(front);
    file.write(binary);
  }

 private:
  /// The shapes that are given here stay where they are while the file is written.
  int mesh_of(const Shape& shape, Colour colour) {
    const auto [known, is_new] = primitives_.try_emplace(&shape);
    if (is_new) {
      const ShadedMesh shaded = tessellate(shape);
      JsonObject attributes;
      attributes.add("POSITION", lists_.data.add(shaded.mesh.points)).add("NORMAL", lists_.data.add(shaded.normals));
      known->second.add("attributes", attributes.done()).add("indices", lists_.data.add(shaded.mesh.faces));
    }
    const JsonObject primitive = JsonObject(known->second).add("material", material_of(colour));
    return lists_.meshes.share(JsonObject().add("primitives", list_of(primitive.done())));
  }

  int material_of(Colour colour) {
    const Vec3 linear = to_linear(colour);
    JsonObject look;
    look.add("baseColorFactor", list_of(linear.x, linear.y, linear.z, 1))
        .add("metallicFactor", 0)
        .add("roughnessFactor", 0.6);
    JsonObject material;
    material.add("name", fmt::format("#{:06x}", colour)).add("pbrMetallicRoughness", look.done());
    return lists_.materials.share(material.add("doubleSided", true));
  }

  Json collider(const JsonObject& geometry, const Surface& surface) {
    JsonObject material;
    material.add("staticFriction", surface.friction).add("dynamicFriction", surface.friction);
    material.add("restitution", surface.restitution).add("restitutionCombine", "maximum");
    return JsonObject().add("geometry", geometry.done()).add("physicsMaterial", lists_.surfaces.share(material)).done();
  }

  /// Gives the node that is added next a mesh, and returns its collider. A hull or a mesh collides as it is drawn.
  Json add_solid(JsonObject& node, const Shape& shape, const Body& body) {
    node.add("mesh", mesh_of(shape, colour_of(body)));
    JsonObject geometry;
    if (const auto simple = implicit_shape(shape)) {
      geometry.add("shape", lists_.shapes.share(*simple));
    } else {
      geometry.add("node", lists_.nodes.size()).add("convexHull", std::holds_alternative<HullShape>(shape));
    }
    return collider(geometry, body.surface);
  }

  void add_parts(const CompoundShape& compound, const Pose& pose, const Body& body, std::vector<int>& children) {
    for (const ShapePart& part : compound.parts) {
      const Pose placed = pose * part.pose;
      if (const auto* inner = std::get_if<CompoundShape>(&part.shape)) {
        add_parts(*inner, placed, body, children);
        continue;
      }
      JsonObject node;
      add_pose(node.add("name", "part"), widen(placed.position), placed.rotation);
      add_physics(node, JsonObject().add("collider", add_solid(node, part.shape, body)));
      children.push_back(lists_.nodes.add(node));
    }
  }

  Json motion_of(const Body& body) {
    const auto [known, is_new] = solids_.try_emplace(body.shape);
    if (is_new) {
      HullStore hulls;
      const CookedShape cooked = cook(end_->shapes[body.shape], hulls);
      known->second = {cooked.volume, cooked.mass_frame.position};
    }
    const auto& [volume, centre] = known->second;
    const Vec3 spin = unrotate(body.start.rotation, body.start.angular_velocity);
    const Vec3 velocity = unrotate(body.start.rotation, body.start.velocity) + cross(spin, centre);
    JsonObject motion;
    motion.add("mass", body.mass.value_or(static_cast<float>(body.density * volume)));
    if (body.motion == Motion::kinematic) motion.add("isKinematic", true);
    if (centre != Vec3{}) motion.add("centerOfMass", centre);
    if (velocity != Vec3{}) motion.add("linearVelocity", velocity);
    if (spin != Vec3{}) motion.add("angularVelocity", spin);
    return motion.done();
  }

  void add_body_physics(JsonObject& node, const Body& body, std::vector<int>& children) {
    JsonObject physics;
    if (body.motion != Motion::fixed) physics.add("motion", motion_of(body));
    const Shape& shape = end_->shapes[body.shape];
    if (const auto* compound = std::get_if<CompoundShape>(&shape)) {
      add_parts(*compound, {}, body, children);
    } else {
      physics.add("collider", add_solid(node, shape, body));
    }
    add_physics(node, physics);
    add_extras(node, body);
    if (!children.empty()) node.add("children", list_from(children));
  }

  void add_channel(int node, std::string_view path, int times, int values, std::string_view blend) {
    const int sampler =
        samplers_.add(JsonObject().add("input", times).add("output", values).add("interpolation", blend));
    channels_.add(
        JsonObject().add("sampler", sampler).add("target", JsonObject().add("node", node).add("path", path).done()));
  }

  void animate(int node, const Track& track) {
    if (track.times.size() > 1) {
      const int times = lists_.data.add(track.times);
      add_channel(node, "translation", times, lists_.data.add(track.positions), "LINEAR");
      add_channel(node, "rotation", times, lists_.data.add(track.rotations), "LINEAR");
    }
    // glTF cannot hide a node, but it can shrink it to nothing.
    std::vector<float> times = track.toggles;
    const bool starts_absent = times.front() > 0;
    if (starts_absent) times.insert(times.begin(), 0);
    if (times.size() == 1) return;
    std::vector<Vec3> scales;
    for (std::size_t i = 0; i < times.size(); ++i) scales.push_back(splat((i % 2 == 0) == starts_absent ? 0 : 1));
    const int input = lists_.data.add(times);
    add_channel(node, "scale", input, lists_.data.add(scales), "STEP");
  }

  [[nodiscard]] Json extensions() const {
    JsonObject physics;
    lists_.surfaces.put(physics, "physicsMaterials");
    lists_.joints.put(physics, "physicsJoints");
    JsonObject shapes;
    lists_.shapes.put(shapes, "shapes");
    JsonObject both;
    if (lists_.shapes.size() > 0) both.add(shapes_extension, shapes.done());
    return both.add(physics_extension, physics.done()).done();
  }

  [[nodiscard]] Json root() const {
    JsonObject root;
    root.add("asset", JsonObject().add("version", "2.0").add("generator", "Topple").done());
    root.add("extensionsUsed", list_of(shapes_extension, physics_extension)).add("extensions", extensions());
    add_extras(root, start_->settings);
    JsonObject scene;
    if (!roots_.empty()) scene.add("nodes", list_from(roots_));
    root.add("scene", 0).add("scenes", list_of(scene.done()));
    lists_.nodes.put(root, "nodes");
    lists_.meshes.put(root, "meshes");
    lists_.materials.put(root, "materials");
    JsonObject animation;
    channels_.put(animation.add("name", "run"), "channels");
    samplers_.put(animation, "samplers");
    if (channels_.size() > 0) root.add("animations", list_of(animation.done()));
    lists_.data.put(root);
    return root.done();
  }

  const Scene* start_;
  const Scene* end_;
  GltfLists lists_;
  std::vector<std::vector<int>> children_;
  std::vector<int> roots_;
  GltfList samplers_;
  GltfList channels_;
  Shape ground_;
  std::map<const Shape*, JsonObject> primitives_;
  std::map<int, std::pair<double, Vec3>> solids_;  ///< the volume and the centre of mass of each shape
};

}  // namespace

void write_glb(OutputFile& file, const Scene& start, const Scene& end, const BakedMotion& motion) {
  Writer writer(start, end);
  for (std::size_t id = 0; id < motion.tracks().size(); ++id) writer.add_body(id, motion.tracks()[id]);
  if (start.ground) writer.add_ground(*start.ground);
  writer.write(file);
}

}  // namespace topple::models
