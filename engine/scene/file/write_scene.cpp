#include <fmt/format.h>

#include <bit>

#include "engine/io/files.h"
#include "engine/io/json_writer.h"
#include "engine/scene/file/body_names.h"
#include "engine/scene/file/format.h"
#include "engine/scene/file/scene_file.h"

namespace topple {
namespace scene_format {
namespace {

/// Compares bits, so that a negative zero is kept.
template <class T>
void add_unusual(JsonObject& object, std::string_view key, const T& value, const T& usual = {}) {
  using Bytes = std::array<std::byte, sizeof(T)>;
  if (std::bit_cast<Bytes>(value) != std::bit_cast<Bytes>(usual)) object.add(key, value);
}

template <class T>
void add_if_set(JsonObject& object, std::string_view key, const std::optional<T>& value) {
  if (value) object.add(key, *value);
}

template <class Items, class Write>
Json list_of(const Items& items, Write write, std::size_t depth = 0) {
  JsonArray list(depth);
  for (const auto& item : items) list.add(write(item));
  return list.done();
}

Json write_shape(const Shape& shape);

Json write_points(const std::vector<Vec3>& points) {
  return list_of(points, [](Vec3 point) { return point; });
}

Json write_face(const std::array<int, 3>& face) { return JsonArray().add(face[0]).add(face[1]).add(face[2]).done(); }

Json write_part(const ShapePart& part) {
  JsonObject object;
  object.add("shape", write_shape(part.shape));
  add_unusual(object, "position", part.pose.position);
  add_unusual(object, "rotation", part.pose.rotation);
  return object.done();
}

struct ShapeKeys {
  JsonObject* object;

  void operator()(const BoxShape& box) const { object->add("size", box.size); }
  void operator()(const SphereShape& sphere) const { object->add("radius", sphere.radius); }
  void operator()(const CapsuleShape& shape) const { object->add("radius", shape.radius).add("height", shape.height); }
  void operator()(const CylinderShape& shape) const { object->add("radius", shape.radius).add("height", shape.height); }
  void operator()(const HullShape& hull) const { object->add("points", write_points(hull.points)); }
  void operator()(const CompoundShape& compound) const { object->add("parts", list_of(compound.parts, write_part)); }
  void operator()(const MeshShape& mesh) const {
    object->add("points", write_points(mesh.points)).add("faces", list_of(mesh.faces, write_face));
  }
};

Json write_shape(const Shape& shape) {
  JsonObject object;
  object.add("type", shape_types[shape.index()]);
  std::visit(ShapeKeys{&object}, shape);
  return object.done();
}

/// What a body says for each shape: the shape itself or, if it is long and shared, its name under "shapes".
std::vector<Json> write_shapes(const Scene& scene, JsonObject& root) {
  constexpr std::size_t longest_repeated = 100;
  std::vector<int> uses(scene.shapes.size());
  for (const Body& body : scene.bodies) ++uses[body.shape];
  std::vector<Json> written;
  JsonObject named(2);
  int names = 0;
  for (const Shape& shape : scene.shapes) {
    const bool shared = uses[written.size()] > 1;
    Json& entry = written.emplace_back(write_shape(shape));
    if (!shared || entry.text.size() <= longest_repeated) continue;
    const std::string label = fmt::format("{}{}", shape_types[shape.index()], ++names);
    named.add(label, entry);
    entry = json(label);
  }
  if (names > 0) root.add("shapes", named.done());
  return written;
}

void add_surface(JsonObject& object, const Surface& surface) {
  add_unusual(object, "friction", surface.friction, Surface{}.friction);
  add_unusual(object, "restitution", surface.restitution);
  add_unusual(object, "rolling_resistance", surface.rolling_resistance);
}

Json write_ground(const std::optional<Surface>& ground) {
  if (!ground || ground == Surface{}) return json(ground.has_value());
  JsonObject object;
  add_surface(object, *ground);
  return object.done();
}

Json write_settings(const Settings& settings) {
  const Json substeps = settings.substeps == automatic_substeps ? json("auto") : json(settings.substeps);
  JsonObject object;
  object.add("gravity", settings.gravity).add("dt", settings.dt).add("substeps", substeps).add("sleep", settings.sleep);
  return object.done();
}

Json write_body(const Body& body, const Json& shape) {
  JsonObject object;
  if (!body.name.empty()) object.add("name", body.name);
  object.add("shape", shape);
  if (body.motion != Motion::dynamic) object.add("motion", motions[static_cast<std::size_t>(body.motion)]);
  object.add("position", body.start.position);
  add_unusual(object, "rotation", body.start.rotation);
  add_unusual(object, "velocity", body.start.velocity);
  add_unusual(object, "angular_velocity", body.start.angular_velocity);
  add_unusual(object, "asleep", body.start.asleep);
  add_unusual(object, "parked", body.start.parked);
  add_unusual(object, "density", body.density, Body{}.density);
  add_if_set(object, "mass", body.mass);
  add_surface(object, body.surface);
  add_unusual(object, "linear_damping", body.linear_damping);
  add_unusual(object, "angular_damping", body.angular_damping);
  add_unusual(object, "charge", body.charge);
  if (body.colour) object.add("colour", fmt::format("#{:06x}", *body.colour & 0xFFFFFFU));
  return object.done();
}

/// Degrees take the fewest decimals that give the same radians back, so that 45 stays 45.
Json write_coordinate(float value, JointType type) {
  if (type != JointType::hinge) return json(value);
  const double degrees = value / radians(1);
  for (double scale = 1; scale < 1e10; scale *= 10) {
    const double rounded = std::round(degrees * scale) / scale;
    if (static_cast<float>(radians(rounded)) == value) return json(rounded);
  }
  return json(degrees);
}

void add_coordinate(JsonObject& object, const Joint& joint) {
  const CoordinateKeys keys = coordinate_keys(joint.type);
  const auto write = [&](float value) { return write_coordinate(value, joint.type); };
  if (joint.limits) object.add(keys.limits, list_of(std::array{joint.limits->low, joint.limits->high}, write));
  if (const auto& motor = joint.motor) {
    object.add("motor", JsonObject().add(keys.speed, write(motor->speed)).add(keys.max_force, motor->max_force).done());
  }
  if (joint.spring) {
    JsonObject spring;
    spring.add("stiffness", joint.spring->stiffness).add("damping", joint.spring->damping);
    if (joint.spring->rest) spring.add(keys.rest, write(*joint.spring->rest));
    object.add("spring", spring.done());
  }
}

Json write_joint(const Joint& joint, const Scene& scene, const BodyNames& names) {
  const auto end = [&](int id) {
    const std::string& body_name = scene.bodies[id].name;
    return !body_name.empty() && names.at(body_name) == id ? json(body_name) : json(id);
  };
  JsonObject object;
  object.add("type", joint_types[static_cast<std::size_t>(joint.type)]).add("a", end(joint.a));
  if (joint.b != the_world) object.add("b", end(joint.b));
  object.add("anchor", joint.anchor);
  if (joint.type == JointType::distance) object.add("anchor_b", joint.anchor_b.value_or(joint.anchor));
  add_unusual(object, "axis", joint.axis, Joint{}.axis);
  if (joint.type != JointType::ball && joint.type != JointType::fixed) add_coordinate(object, joint);
  add_if_set(object, "break_force", joint.break_force);
  add_if_set(object, "break_torque", joint.break_torque);
  return object.done();
}

Json write_scene(const Scene& scene) {
  JsonObject root(1);
  root.add("format", name).add("version", version);
  root.add("settings", write_settings(scene.settings)).add("ground", write_ground(scene.ground));
  const std::vector<Json> shapes = write_shapes(scene, root);
  root.add("bodies", list_of(scene.bodies, [&](const Body& body) { return write_body(body, shapes[body.shape]); }, 2));
  if (!scene.joints.empty()) {
    const BodyNames names = index_names(scene.bodies);
    root.add("joints", list_of(scene.joints, [&](const Joint& joint) { return write_joint(joint, scene, names); }, 2));
  }
  return root.done();
}

}  // namespace
}  // namespace scene_format

std::string format_scene(const Scene& scene) { return scene_format::write_scene(scene).text + '\n'; }

void write_scene_file(const std::filesystem::path& path, const Scene& scene) {
  OutputFile file(path);
  file.write(format_scene(scene));
  file.commit();
}

}  // namespace topple
