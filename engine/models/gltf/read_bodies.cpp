#include "engine/models/gltf/read_bodies.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/collision/cooked_shape.h"
#include "engine/models/gltf/extras.h"
#include "engine/models/gltf/read_colliders.h"
#include "engine/models/gltf/read_joints.h"
#include "engine/models/objects.h"
#include "engine/scene/builder.h"
#include "engine/scene/file/fit_for_file.h"
#include "engine/scene/file/read_values.h"

namespace topple::models {
namespace {

namespace ranges = scene_format::ranges;

/// A body whose colliders are still being gathered.
struct Draft {
  Body body;
  std::vector<SharedPart> parts;
  std::optional<JsonValue> motion;
};

Shape shape_of(const std::vector<SharedPart>& parts) {
  if (parts.size() == 1 && parts.front().pose == Pose{}) return *parts.front().shape;
  CompoundShape compound;
  for (const auto& [shape, pose] : parts) compound.parts.push_back({*shape, pose});
  return compound;
}

/// Exporters give every collider a filter, even where all of them let everything collide.
bool filters_exclude_anything(JsonValue root) {
  const std::vector<JsonValue> filters = items_at(root, {"extensions", physics_extension, "collisionFilters"});
  const auto systems = [](JsonValue filter, std::string_view key) {
    std::set<std::string_view> names;
    for (const JsonValue name : items_at(filter, {key})) names.insert(name.text());
    return names;
  };
  std::set<std::string_view> all;
  for (const JsonValue filter : filters) all.merge(systems(filter, "collisionSystems"));
  return std::ranges::any_of(filters, [&](JsonValue filter) {
    return !systems(filter, "notCollideWithSystems").empty() ||
           (filter.find("collideWithSystems") && !std::ranges::includes(systems(filter, "collideWithSystems"), all));
  });
}

class BodyReader {
 public:
  explicit BodyReader(const GltfFile& file)
      : file_(&file),
        materials_(items_at(file.root, {"extensions", physics_extension, "physicsMaterials"})),
        filters_matter_(filters_exclude_anything(file.root)),
        colliders_(file, lacking_),
        body_of_node_(file.nodes.size(), the_world) {
    model_.has_physics = true;
    model_.scene.ground.reset();
  }

  Model read() && {
    for (const int node : file_->in_scene) visit(node);
    SceneBuilder builder(model_.scene);
    for (Draft& draft : drafts_) finish(draft, builder);
    model_.scene.joints = read_joints(*file_, body_of_node_, model_.scene, lacking_);
    // Topple's own animations are what the physics does anyway.
    if (!read_extras(file_->root, model_.scene.settings) && file_->root.find("animations")) {
      lacking_.insert("animations (bodies start where their nodes are)");
    }
    model_.lacking.assign(lacking_.begin(), lacking_.end());
    return std::move(model_);
  }

 private:
  void visit(int index) {
    const GltfNode& node = file_->nodes[index];
    int& body = body_of_node_[index];
    if (node.parent >= 0) body = body_of_node_[node.parent];
    const auto motion = physics_of(node, "motion");
    if (motion || is_static_body(node.json)) body = start_body(node, motion);
    if (const auto collider = physics_of(node, "collider")) add_collider(node, *collider, body);
    if (physics_of(node, "trigger")) lacking_.insert("triggers (left out)");
    if (body != the_world && !drafts_[body].body.colour) drafts_[body].body.colour = colour_of(node);
  }

  [[nodiscard]] std::optional<Colour> colour_of(const GltfNode& node) const {
    return node.mesh < 0 ? std::nullopt : file_->meshes[node.mesh].colour;
  }

  int start_body(const GltfNode& node, std::optional<JsonValue> motion) {
    check_position(node.world.origin);
    check_size(std::array{scale_of(node.world.linear)});
    if (drafts_.size() == scene_format::most_bodies)
      node.json.fail(fmt::format("passes the limit of {} bodies", scene_format::most_bodies));
    Body body{.name = fit_name(node.name), .motion = Motion::fixed, .colour = colour_of(node)};
    body.start = {node.world.origin, split_rotation(node.world.linear).rotation};
    if (motion) read_motion(*motion, body);
    read_extras(node.json, body);
    drafts_.push_back({.body = std::move(body), .motion = motion});
    return static_cast<int>(drafts_.size()) - 1;
  }

  void read_motion(JsonValue motion, Body& body) {
    const auto in_world = [&](std::string_view key) {
      const auto local = motion.find(key);
      return local ? rotate(body.start.rotation, scene_format::read_vector(*local)) : Vec3{};
    };
    const double mass = number_or(motion, "mass", {0, ranges::mass.high}, -1);
    body.motion = is_set(motion, "isKinematic") || mass == 0 ? Motion::kinematic : Motion::dynamic;
    if (mass > 0) body.mass = static_cast<float>(std::max(mass, 2 * ranges::mass.low));
    body.start.velocity = in_world("linearVelocity") * file_->metres;
    body.start.angular_velocity = in_world("angularVelocity");
    if (number_or(motion, "gravityFactor", ranges::component, 1) != 1) lacking_.insert("gravity factors (taken as 1)");
    if (motion.find("inertiaDiagonal")) lacking_.insert("given inertias (worked out from the shape)");
  }

  Surface surface_of(JsonValue collider, Surface surface) {
    const auto index = collider.find("physicsMaterial");
    if (!index) return surface;
    const JsonValue material = materials_[index_into(materials_, *index)];
    scene_format::read_if_given(material, "dynamicFriction", ranges::friction, surface.friction);
    surface.restitution = min(static_cast<float>(number_or(material, "restitution", ranges::distance, 0)), 1.0F);
    const auto bounce_rule = material.find("restitutionCombine");
    if (material.find("frictionCombine") || (bounce_rule && bounce_rule->text() != "maximum")) {
      lacking_.insert("rules for combining materials (friction takes the geometric mean, restitution the larger)");
    }
    return surface;
  }

  void add_collider(const GltfNode& node, JsonValue collider, int body) {
    const JsonValue geometry = collider.at("geometry");
    if (filters_matter_ && collider.find("collisionFilter")) lacking_.insert("collision filters (everything collides)");
    if (body == the_world && colliders_.is_ground(geometry, node.world)) {
      Body ground;
      read_extras(node.json, ground);
      model_.scene.ground = surface_of(collider, ground.surface);
      return;
    }
    const bool stands_alone = body == the_world;
    Draft& draft = drafts_[stands_alone ? start_body(node, std::nullopt) : body];
    // A body's own node is not carried through the world and back, which would round its pose.
    const bool is_own = draft.body.start.position == node.world.origin &&
                        draft.body.start.rotation == split_rotation(node.world.linear).rotation;
    const Affine placing = is_own ? Affine{split_rotation(node.world.linear).stretch}
                                  : seen_from(draft.body.start.position, draft.body.start.rotation, node.world);
    std::optional<SharedPart> part = colliders_.read(geometry, placing, draft.body.motion != Motion::fixed);
    if (!part) {
      if (stands_alone) drafts_.pop_back();
      return;
    }
    const Surface surface = surface_of(collider, {.rolling_resistance = draft.body.surface.rolling_resistance});
    if (draft.parts.empty()) draft.body.surface = surface;
    if (surface != draft.body.surface) lacking_.insert("several materials on one body (the first is taken)");
    if (draft.parts.size() == scene_format::most_parts)
      collider.fail(fmt::format("passes the limit of {} parts in a body", scene_format::most_parts));
    draft.parts.push_back(std::move(*part));
  }

  void finish(Draft& draft, SceneBuilder& builder) {
    if (draft.parts.empty()) {
      lacking_.insert("bodies with no collider (each is given a ball of 5 cm)");
      draft.parts.push_back({std::make_shared<const Shape>(SphereShape{0.025F})});
    }
    Body& body = builder.add(shape_of(draft.parts), draft.body.start.position, draft.body);
    const auto given_centre = draft.motion ? draft.motion->find("centerOfMass") : std::nullopt;
    if (!given_centre && body.start.angular_velocity == Vec3{}) return;
    HullStore hulls;
    const CookedShape cooked = cook(model_.scene.shapes[body.shape], hulls);
    // glTF gives the velocity of the centre of mass, and a scene that of the origin.
    body.start.velocity -= cross(body.start.angular_velocity, rotate(body.start.rotation, cooked.mass_frame.position));
    if (!given_centre) return;
    const Vec3 error = scene_format::read_vector(*given_centre) * file_->metres - cooked.mass_frame.position;
    if (length_squared(error) > 1e-4F * greatest(cooked.inertia_per_mass)) {
      lacking_.insert("given centres of mass (worked out from the shape)");
    }
  }

  const GltfFile* file_;
  std::vector<JsonValue> materials_;
  bool filters_matter_;
  Lacking lacking_;
  ColliderReader colliders_;
  std::vector<int> body_of_node_;
  std::vector<Draft> drafts_;
  Model model_;
};

}  // namespace

Model read_bodies(const GltfFile& file) { return BodyReader(file).read(); }

}  // namespace topple::models
