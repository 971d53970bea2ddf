#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <limits>
#include <map>

#include "engine/collision/cooked_shape.h"
#include "engine/compute/in_parallel.h"
#include "engine/io/blame.h"
#include "engine/io/files.h"
#include "engine/io/suggestion.h"
#include "engine/look/paint.h"
#include "engine/scene/builder.h"
#include "engine/scene/file/meshes_file.h"
#include "engine/scene/file/read_joints.h"
#include "engine/scene/file/read_parts.h"
#include "engine/scene/file/read_shape.h"
#include "engine/scene/file/read_values.h"
#include "engine/scene/file/scene_file.h"
#include "engine/scene/file/tally.h"

namespace topple {
namespace scene_format {
namespace {

/// Comes before all else, because a newer file may well have keys that are unknown here.
void check_version(JsonValue root) {
  if (root.at("format").text() != name) root.at("format").reject(quote(name));
  const int found = root.at("version").integer(1, std::numeric_limits<int>::max());
  if (found > version) {
    root.at("version").fail(
        fmt::format("is {}, but this Topple reads up to version {}; update Topple", found, version));
  }
}

int read_substeps(JsonValue json) {
  if (json.kind() == JsonKind::number) return json.integer(1, most_substeps);
  if (json.kind() != JsonKind::text || json.text() != "auto") json.reject("\"auto\" or a whole number");
  return automatic_substeps;
}

Surface read_surface(JsonValue json, Surface surface = {}) {
  read_if_given(json, "friction", ranges::friction, surface.friction);
  read_if_given(json, "restitution", ranges::restitution, surface.restitution);
  read_if_given(json, "rolling_resistance", ranges::distance, surface.rolling_resistance);
  return surface;
}

std::optional<Surface> read_ground(JsonValue json) {
  if (json.kind() == JsonKind::boolean) return json.boolean() ? std::optional(Surface{}) : std::nullopt;
  if (json.kind() != JsonKind::object) json.reject("true, false or an object");
  json.allow_keys({"friction", "restitution", "rolling_resistance"});
  return read_surface(json);
}

BodyState read_start(JsonValue json) {
  BodyState start;
  if (const auto position = json.find("position")) start.position = read_position(*position);
  if (const auto rotation = json.find("rotation")) start.rotation = read_rotation(*rotation);
  if (const auto velocity = json.find("velocity")) start.velocity = read_vector(*velocity);
  if (const auto spin = json.find("angular_velocity")) start.angular_velocity = read_vector(*spin);
  if (const auto asleep = json.find("asleep")) start.asleep = asleep->boolean();
  if (const auto parked = json.find("parked")) start.parked = parked->boolean();
  return start;
}

/// Gives each body's shape its index in the scene. A named shape joins the scene when a body first uses it.
class ShapeReader {
 public:
  ShapeReader(JsonValue root, Scene& scene, MeshShelf& meshes) : builder_(scene), meshes_(&meshes) {
    const auto shapes = root.find("shapes");
    if (!shapes) return;
    for (const JsonValue json : shapes->object()) {
      const auto [entry, is_new] = named_.emplace(json.key(), Named{read_shape(json, meshes)});
      if (!is_new) json.fail("is given twice");
      unchecked_.push_back({json, &entry->second.shape});
    }
  }

  int index_of(JsonValue json) {
    if (json.kind() == JsonKind::text) return index_of_named(json);
    const std::vector<Shape>& shapes = builder_.scene().shapes;
    const std::size_t known = shapes.size();
    const int index = builder_.share(read_shape(json, *meshes_));
    if (shapes.size() > known) unchecked_.push_back({json, nullptr, index});
    return index;
  }

  /// Throws for the first shape so far that has no volume. That takes a hull, so all the cores share the work.
  void check_solids() const {
    const auto shape_of = [&](const Unchecked& each) -> const Shape& {
      return each.named != nullptr ? *each.named : builder_.scene().shapes[each.index];
    };
    std::vector<char> sound(unchecked_.size());
    in_parallel(sound.size(), shapes_per_core,
                [&](std::size_t i) { sound[i] = can_cook(shape_of(unchecked_[i])) ? 1 : 0; });
    for (std::size_t i = 0; i < sound.size(); ++i) {
      if (sound[i] == 0) check_solid(shape_of(unchecked_[i]), unchecked_[i].json);
    }
  }

 private:
  struct Named {
    Shape shape;
    int index = -1;
  };
  struct Unchecked {
    JsonValue json;
    const Shape* named = nullptr;
    int index = 0;  ///< in the scene, if it has no name
  };

  int index_of_named(JsonValue json) {
    const auto found = named_.find(json.text());
    if (found == named_.end()) {
      if (named_.empty()) json.reject(R"(an object such as {"type": "sphere", "radius": 1})");
      std::vector<std::string_view> known;
      known.reserve(named_.size());
      for (const auto& entry : named_) known.push_back(entry.first);
      json.fail(fmt::format("is {}, but no shape has that name; {}", quote(json.text()), suggest(json.text(), known)));
    }
    Named& named = found->second;
    if (named.index < 0) named.index = builder_.share(named.shape);
    return named.index;
  }

  SceneBuilder builder_;
  MeshShelf* meshes_;
  std::map<std::string_view, Named> named_;
  std::vector<Unchecked> unchecked_;
};

Body read_body(JsonValue json, ShapeReader& shapes, const Scene& scene) {
  Body body{.shape = shapes.index_of(json.at("shape"))};
  const bool must_be_static = holds_mesh(scene.shapes[body.shape]);
  if (must_be_static) body.motion = Motion::fixed;
  read_properties(json, body);
  if (must_be_static && body.motion != Motion::fixed) {
    json.at("motion").reject("\"static\" for a mesh (a hull or a compound can move)");
  }
  return body;
}

void read_bodies(JsonValue root, Document& document, MeshShelf& meshes) {
  ShapeReader shapes(root, document, meshes);
  const auto bodies = root.find("bodies");
  if (!bodies) return shapes.check_solids();
  const std::vector<std::string_view> keys = joined(property_keys, {"shape"});
  document.bodies.reserve(bodies->list(0, most_bodies).size());
  document.tags.reserve(document.bodies.capacity());
  for (const JsonValue body : *bodies) {
    body.allow_keys(keys);
    document.bodies.push_back(read_body(body, shapes, document));
    document.tags.push_back({read_group(body)});
  }
  shapes.check_solids();
}

Document read_generators(JsonValue json) {
  Document generated;
  for (const JsonValue entry : json.list(0, most_generators)) append(generated, document_of(read_generator(entry)));
  return generated;
}

Project read_project(JsonValue root, NamedFiles files) {
  check_version(root);
  root.allow_keys(joined(media_keys, {"format", "version", "settings", "ground", "shapes", "bodies", "generators",
                                      "joints", "meshes", "film", "recording"}));
  check_counts(root);
  const auto settings = root.find("settings");
  const auto ground = root.find("ground");
  Project project = read_contents(root, files);
  if (settings) project.document.settings = read_settings(*settings);
  if (ground) project.document.ground = read_ground(*ground);
  if (const auto film = root.find("film")) project.film = read_film(*film);
  if (const auto recording = root.find("recording"))
    project.recording = read_recording(*recording, project.document, files);
  return project;
}

}  // namespace

Settings read_settings(JsonValue json) {
  json.allow_keys({"gravity", "dt", "substeps", "sleep"});
  Settings settings;
  if (const auto gravity = json.find("gravity")) settings.gravity = read_vector(*gravity);
  read_if_given(json, "dt", ranges::dt, settings.dt);
  if (const auto substeps = json.find("substeps")) settings.substeps = read_substeps(*substeps);
  if (const auto sleep = json.find("sleep")) settings.sleep = sleep->boolean();
  return settings;
}

std::vector<std::string_view> joined(std::span<const std::string_view> keys,
                                     std::initializer_list<std::string_view> more) {
  std::vector<std::string_view> all = more;
  all.insert(all.end(), keys.begin(), keys.end());
  return all;
}

void read_properties(JsonValue json, Body& body) {
  if (const auto given = json.find("name")) body.name = read_name(*given);
  if (const auto motion = json.find("motion")) body.motion = static_cast<Motion>(motion->choice(motions));
  if (const auto material = json.find("material")) {
    std::array<std::string_view, materials::all.size()> names;
    std::ranges::transform(materials::all, names.begin(), &Material::name);
    make_of(body, materials::all[material->choice(names)]);
  }
  body.start = read_start(json);
  read_if_given(json, "density", ranges::density, body.density);
  read_if_given(json, "mass", ranges::mass, body.mass);
  body.surface = read_surface(json, body.surface);
  read_if_given(json, "linear_damping", ranges::damping, body.linear_damping);
  read_if_given(json, "angular_damping", ranges::damping, body.angular_damping);
  read_if_given(json, "charge", ranges::component, body.charge);
  if (const auto colour = json.find("colour")) body.colour = read_colour(*colour);
  if (const auto finish = json.find("finish")) body.finish = static_cast<Finish>(finish->choice(finish_names));
}

Colour read_colour(JsonValue json) {
  const std::string_view text = json.kind() == JsonKind::text ? json.text() : "";
  Colour colour = 0;
  if (text.size() != 7 || text[0] != '#' || std::from_chars(&text[1], text.end(), colour, 16).ptr != text.end()) {
    json.reject("a colour such as \"#e2574c\"");
  }
  return colour;
}

std::string read_group(JsonValue json) {
  const auto group = json.find("group");
  return group ? read_name(*group) : "";
}

Document read_contents(JsonValue json, NamedFiles& files) {
  Document document;
  document.media = read_media(json);
  MeshShelf meshes(json, files);
  read_bodies(json, document, meshes);
  document.meshes = meshes.spare(document);
  if (const auto generators = json.find("generators")) append(document, read_generators(*generators));
  if (const auto joints = json.find("joints")) {
    const std::vector<Joint> listed = read_joints(*joints, document.bodies);
    document.joints.insert(document.joints.begin(), listed.begin(), listed.end());
    document.joint_tags.insert(document.joint_tags.begin(), listed.size(), JointTag{});
  }
  return document;
}

}  // namespace scene_format

Project parse_project(std::string_view text, const std::filesystem::path& folder) {
  if (text.empty()) throw InputError("is empty");
  const JsonDocument document(text);
  return scene_format::read_project(document.root(), {folder});
}

Project read_project_file(const std::filesystem::path& path) {
  const std::string text = read_file(path, scene_format::most_megabytes);
  return blaming(path.string(), [&] { return parse_project(text, path.parent_path()); });
}

Scene parse_scene(std::string_view text) { return static_cast<Scene&&>(parse_project(text).document); }

Scene read_scene_file(const std::filesystem::path& path) {
  return static_cast<Scene&&>(read_project_file(path).document);
}

}  // namespace topple
