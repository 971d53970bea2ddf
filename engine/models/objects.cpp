#include "engine/models/objects.h"

#include <fmt/format.h>

#include <bit>
#include <map>

#include "engine/compute/in_parallel.h"
#include "engine/error.h"
#include "engine/models/decompose.h"
#include "engine/models/mesh_tools.h"
#include "engine/scene/builder.h"
#include "engine/scene/file/fit_for_file.h"
#include "engine/scene/file/format.h"

namespace topple::models {
namespace {

namespace ranges = scene_format::ranges;

/// A mesh at one scale, which any number of objects may show.
struct Form {
  MeshShape mesh;  ///< about `middle`
  Vec3 middle;
  std::optional<Shape> shape;
};

Form form_of(const MeshShape& mesh, const Mat3& stretch) {
  Form form{.middle = stretch * centre(bounds_of(mesh.points))};
  append(form.mesh, mesh, {stretch, -widen(form.middle)});
  check_size(form.mesh.points);
  return form;
}

std::optional<Shape> shape_of(const MeshShape& mesh, ImportAs as) {
  const Aabb bounds = bounds_of(mesh.points);
  if (greatest(bounds.high - bounds.low) < ranges::size.low) return std::nullopt;
  if (as == ImportAs::fixed && !mesh.faces.empty()) return mesh;
  try {
    return as == ImportAs::hull ? convex_shape(mesh.points) : decompose(mesh);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

Affine file_to_world(const ModelOptions& options) {
  constexpr std::array<Mat3, 3> turns{{{}, {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}, {{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}}}};
  const auto metres = static_cast<float>(unit_metres[static_cast<int>(*options.unit)]);
  return {product(turns[static_cast<int>(*options.up)], scaling(splat(metres)))};
}

void check_size(std::span<const Vec3> points) {
  for (const Vec3& point : points) {
    if (is_finite(point) && greatest(abs(point)) <= ranges::component.high / 2) continue;
    throw InputError(fmt::format("has an object over {:g} m across; is the unit right?", ranges::size.high));
  }
}

void check_position(Position position) {
  if (is_finite(narrow(position)) && greatest(abs(narrow(position))) <= ranges::position.high) return;
  throw InputError(fmt::format("has an object over {:g} m from the origin; is the unit right?", ranges::position.high));
}

Model bodies_of(std::span<const PlacedObject> objects, ImportAs as) {
  if (objects.size() > scene_format::most_bodies)
    throw InputError(fmt::format("has more objects than the limit of {} bodies", scene_format::most_bodies));
  std::vector<std::pair<const MeshShape*, Mat3>> stretched;
  std::vector<std::size_t> form_of_object;
  std::map<std::pair<const MeshShape*, std::array<std::uint32_t, 9>>, std::size_t> known;
  std::size_t points = 0;
  for (const PlacedObject& object : objects) {
    const Mat3 stretch = split_rotation(object.placing.linear).stretch;
    const auto [entry, is_new] =
        known.try_emplace({object.mesh, std::bit_cast<std::array<std::uint32_t, 9>>(stretch)}, stretched.size());
    form_of_object.push_back(entry->second);
    if (!is_new) continue;
    count_points(points, *object.mesh);
    stretched.emplace_back(object.mesh, stretch);
  }
  std::vector<Form> forms;
  for (const auto& [mesh, stretch] : stretched) forms.push_back(form_of(*mesh, stretch));
  in_parallel(forms.size(), 1, [&](std::size_t i) { forms[i].shape = shape_of(forms[i].mesh, as); });

  Model model;
  SceneBuilder builder(model.scene);
  std::vector<int> shape_of_form;
  for (const Form& form : forms) shape_of_form.push_back(form.shape ? builder.share(*form.shape) : -1);
  for (std::size_t i = 0; i < objects.size(); ++i) {
    Body body{
        .name = fit_name(objects[i].name), .shape = shape_of_form[form_of_object[i]], .colour = objects[i].colour};
    if (body.shape < 0) continue;
    body.motion = as == ImportAs::fixed ? Motion::fixed : Motion::dynamic;
    body.start.rotation = split_rotation(objects[i].placing.linear).rotation;
    body.start.position =
        objects[i].placing.origin + widen(rotate(body.start.rotation, forms[form_of_object[i]].middle));
    check_position(body.start.position);
    model.scene.bodies.push_back(std::move(body));
  }
  if (model.scene.bodies.empty()) throw InputError("holds no object with an area or a volume");
  if (model.scene.bodies.size() < objects.size()) {
    model.lacking.emplace_back("objects that are only a line or a speck (left out)");
  }
  return model;
}

void count_points(std::size_t& total, const MeshShape& mesh) {
  constexpr std::size_t most = 4 * scene_format::most_mesh_points;
  total += mesh.points.size() + mesh.faces.size();
  if (total > most) throw InputError(fmt::format("comes to more than {} vertices and triangles", most));
}

}  // namespace topple::models
