#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <functional>

#include "engine/io/blame.h"
#include "engine/io/files.h"
#include "engine/look/paint.h"
#include "engine/mesh/on_host.h"
#include "engine/scene/file/format.h"
#include "engine/scene/file/meshes_file.h"
#include "engine/scene/file/scene_file.h"
#include "engine/scene/file/write_parts.h"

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
  void operator()(const MeshShape& shape) const {
    const MeshShape mesh = listed_shape(shape);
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
std::vector<Json> write_shapes(const Scene& scene, std::span<const Body> listed, JsonObject& root, std::size_t depth) {
  constexpr std::size_t longest_repeated = 100;
  std::vector<int> uses(scene.shapes.size());
  for (const Body& body : listed) ++uses[body.shape];
  std::vector<Json> written;
  JsonObject named(depth);
  int names = 0;
  const std::vector<Pipeline> meshes = pipelines_of(scene);
  if (!meshes.empty()) root.add("meshes", write_meshes(meshes, depth));
  for (const Shape& shape : scene.shapes) {
    if (const Pipeline* pipeline = pipeline_of(shape)) {
      written.push_back(JsonObject().add("type", "mesh").add("name", name_among(meshes, *pipeline)).done());
      continue;
    }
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

void add_surface(JsonObject& object, const Surface& surface, const Surface& usual = {}) {
  add_unusual(object, "friction", surface.friction, usual.friction);
  add_unusual(object, "restitution", surface.restitution, usual.restitution);
  add_unusual(object, "rolling_resistance", surface.rolling_resistance);
}

Json write_ground(const std::optional<Surface>& ground) {
  if (!ground || ground == Surface{}) return json(ground.has_value());
  JsonObject object;
  add_surface(object, *ground);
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

/// What the reader makes of a body that says nothing is `usual`; a material changes that.
void add_physics(JsonObject& object, const Body& body, Body usual, bool material_paints) {
  if (body.motion != Motion::dynamic) object.add("motion", motions[static_cast<std::size_t>(body.motion)]);
  object.add("position", body.start.position);
  add_unusual(object, "rotation", body.start.rotation);
  add_unusual(object, "velocity", body.start.velocity);
  add_unusual(object, "angular_velocity", body.start.angular_velocity);
  add_unusual(object, "asleep", body.start.asleep);
  add_unusual(object, "parked", body.start.parked);
  if (const Material* material = material_of(body); material != nullptr && (body.colour || !material_paints)) {
    object.add("material", material->name);
    make_of(usual, *material);
  }
  add_unusual(object, "density", body.density, usual.density);
  add_if_set(object, "mass", body.mass);
  add_surface(object, body.surface, usual.surface);
  add_unusual(object, "linear_damping", body.linear_damping);
  add_unusual(object, "angular_damping", body.angular_damping);
  add_unusual(object, "charge", body.charge);
  if (body.colour && (body.colour != usual.colour || !material_paints)) {
    object.add("colour", fmt::format("#{:06x}", *body.colour & 0xFFFFFFU));
  }
  if (body.finish) object.add("finish", finish_names[static_cast<std::size_t>(*body.finish)]);
}

void add_text(JsonObject& object, std::string_view key, const std::string& text) {
  if (!text.empty()) object.add(key, text);
}

Json write_listed_joints(const Document& document, std::span<const Joint> listed, std::size_t depth) {
  const BodyNames names = index_names(document.bodies);
  const auto end = [&](int id) {
    const bool named = id != the_world && !document.bodies[id].name.empty() && names.at(document.bodies[id].name) == id;
    return named ? json(document.bodies[id].name) : json(id);
  };
  return list_of(listed, [&](const Joint& joint) { return write_joint(joint, end(joint.a), end(joint.b)); }, depth);
}

Json write_project(const Document& document, const Recording& recording, const Film& film) {
  JsonObject root(1);
  root.add("format", name).add("version", version);
  root.add("settings", write_settings(document.settings)).add("ground", write_ground(document.ground));
  add_contents(root, document, 2);
  if (film != Film{}) root.add("film", write_film(film));
  if (!recording.commands.empty() || !recording.checkpoints.empty()) root.add("recording", write_recording(recording));
  return root.done();
}

}  // namespace

Json write_settings(const Settings& settings) {
  const Json substeps = settings.substeps == automatic_substeps ? json("auto") : json(settings.substeps);
  JsonObject object;
  object.add("gravity", settings.gravity).add("dt", settings.dt).add("substeps", substeps).add("sleep", settings.sleep);
  return object.done();
}

void add_properties(JsonObject& object, const Body& body, const std::string& group) {
  add_text(object, "group", group);
  add_physics(object, body, {}, true);
}

Json write_generator(const Generator& generator) {
  JsonObject object;
  add_text(object, "name", generator.like.name);
  object.add("type", kind_of(generator.type).name);
  for (const Parameter& parameter : kind_of(generator.type).parameters) {
    object.add(parameter.key, write_parameter(parameter, generator.get(parameter.key)));
  }
  add_text(object, "group", generator.group);
  add_physics(object, generator.like, make_generator(generator.type).like, false);
  if (!generator.omitted.empty()) object.add("omit", list_of(generator.omitted, std::identity{}));
  if (!generator.path.empty()) object.add("path", list_of(generator.path, std::identity{}));
  return object.done();
}

Json write_joint(const Joint& joint, const Json& a, const Json& b) {
  JsonObject object;
  object.add("type", joint_types[static_cast<std::size_t>(joint.type)]).add("a", a);
  if (joint.b != the_world) object.add("b", b);
  object.add("anchor", joint.anchor);
  if (joint.type == JointType::distance) object.add("anchor_b", joint.anchor_b.value_or(joint.anchor));
  add_unusual(object, "axis", joint.axis, Joint{}.axis);
  if (joint.type != JointType::ball && joint.type != JointType::fixed) add_coordinate(object, joint);
  add_if_set(object, "break_force", joint.break_force);
  add_if_set(object, "break_torque", joint.break_torque);
  return object.done();
}

void add_contents(JsonObject& object, const Document& document, std::size_t depth) {
  const auto listed =
      std::span(document.bodies).first(std::ranges::count(document.tags, no_generator, &BodyTag::generator));
  const std::vector<Json> shapes = write_shapes(document, listed, object, depth);
  JsonArray bodies(depth);
  for (std::size_t id = 0; id < listed.size(); ++id) {
    JsonObject body;
    add_text(body, "name", listed[id].name);
    body.add("shape", shapes[listed[id].shape]);
    add_properties(body, listed[id], document.tags[id].group);
    bodies.add(body.done());
  }
  object.add("bodies", bodies.done());
  if (document.generators.size() > most_generators) {
    throw InputError(fmt::format("a file can hold {} generators, but there are {}; break some into pieces",
                                 most_generators, document.generators.size()));
  }
  JsonArray generators(depth);
  for (int id = 0; id < std::ssize(document.generators); ++id) generators.add(write_generator(document.generator(id)));
  if (!document.generators.empty()) object.add("generators", generators.done());
  const auto joints =
      std::span(document.joints).first(std::ranges::count(document.joint_tags, no_generator, &JointTag::generator));
  if (!joints.empty()) object.add("joints", write_listed_joints(document, joints, depth));
  add_media(object, document.media, depth);
}

}  // namespace scene_format

std::string format_project(const Project& project) {
  using scene_format::write_project;
  const auto& [document, recording, film] = project;
  return (is_tidy(document) ? write_project(document, recording, film)
                            : write_project(tidied(document), recording, film))
             .text +
         '\n';
}

void write_project_file(const std::filesystem::path& path, const Project& project) {
  using scene_format::most_megabytes;
  const std::string text = blaming(path.string(), [&] {
    const std::optional<Project> moved = scene_format::with_files_from(project, path.parent_path());
    return format_project(moved ? *moved : project);
  });
  // An earlier copy must not give way to one that cannot be opened.
  if (text.size() > most_megabytes * 1'000'000)
    throw InputError(fmt::format("{}: would be larger than the limit of {} MB", path.string(), most_megabytes));
  write_file(path, text);
}

std::string format_scene(const Scene& scene) { return format_project(scene); }

void write_scene_file(const std::filesystem::path& path, const Scene& scene) { write_project_file(path, scene); }

}  // namespace topple
