// Reads the files that pipelines start from.
#include <algorithm>

#include "engine/io/bitmap.h"
#include "engine/io/blame.h"
#include "engine/mesh/mesh_files.h"
#include "engine/models/model.h"
#include "engine/models/plain/plain_model.h"
#include "engine/models/tessellate.h"

namespace topple {
namespace {

HeightMap read_height_map(const std::filesystem::path& path) {
  const Bitmap bitmap = read_bitmap(path, most_half_edges);
  HeightMap map{bitmap.width, bitmap.height};
  map.levels.reserve(static_cast<std::size_t>(bitmap.width) * bitmap.height);
  for (int row = 0; row < bitmap.height; ++row) {
    for (int column = 0; column < bitmap.width; ++column) {
      const auto [red, green, blue, alpha] = bitmap.at(column, row);
      map.levels.push_back(green + 0.2126F * (red - green) + 0.0722F * (blue - green));  // Rec. 709's luma
    }
  }
  return map;
}

/// glTF has only triangles, and its nodes place them.
Polygons read_gltf_polygons(const std::filesystem::path& path) {
  const Scene scene = read_model(path, {.as = ImportAs::fixed}).scene;
  Polygons polygons;
  for (const Body& body : scene.bodies) {
    const MeshShape mesh = models::tessellate(scene.shapes[body.shape]).mesh;
    const auto first = static_cast<int>(polygons.points.size());
    for (const Vec3 point : mesh.points)
      polygons.points.push_back(Pose{narrow(body.start.position), body.start.rotation} * point);
    for (const auto& [a, b, c] : mesh.faces) polygons.add_face(std::array{first + a, first + b, first + c});
  }
  return polygons;
}

Polygons read_plain_polygons(const std::filesystem::path& path) {
  std::string bytes = read_file(path, models::most_model_megabytes);
  return blaming(path.string(), [&] { return models::read_plain_polygons(path, std::move(bytes)); });
}

Polygons read_model_polygons(const std::filesystem::path& path) {
  if (!is_model_file(path))
    throw InputError(path.string() + ": a model's name must end in .obj, .ply, .stl, .gltf or .glb");
  const bool is_gltf = has_extension(path, ".gltf") || has_extension(path, ".glb");
  Polygons polygons = is_gltf ? read_gltf_polygons(path) : read_plain_polygons(path);
  if (polygons.face_count() == 0) throw InputError(path.string() + ": has no faces");
  return polygons;
}

}  // namespace

std::shared_ptr<const StepFile> read_step_file(MeshOp op, const std::filesystem::path& path) {
  // Not a choice between two initialisers, whose members GCC 14 destroys twice if a reader throws.
  auto file = std::make_shared<StepFile>();
  if (op == MeshOp::heights) {
    file->image = read_height_map(path);
  } else {
    file->model = read_model_polygons(path);
  }
  return file;
}

MeshStep source_from(const std::filesystem::path& path) {
  MeshStep step(is_model_file(path) ? MeshOp::load : MeshOp::heights);
  step.path = std::filesystem::absolute(path).lexically_normal().string();
  step.file = read_step_file(step.op, path);
  if (step.op == MeshOp::heights)
    return step.with("size", {10, std::max(10.0 * step.file->image.height / step.file->image.width, 1e-3)});
  const ModelOptions usual = with_defaults({}, path);
  return step.with("unit", static_cast<int>(*usual.unit)).with("up", static_cast<int>(*usual.up));
}

}  // namespace topple
