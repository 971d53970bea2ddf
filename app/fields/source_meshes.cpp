#include "app/fields/source_meshes.h"

#include <map>

#include "app/editor/around.h"
#include "app/fields/field_figure.h"
#include "engine/fields/field_list.h"
#include "engine/look/drawn_point.h"

namespace topple::app {
namespace {

constexpr Colour north = 0xE5484D;
constexpr Colour south = 0x3E8EED;
constexpr Colour copper = 0xD9884F;

struct Solid {
  std::vector<DrawnPoint> points;
  std::vector<std::uint32_t> corners;
  Aabb bounds;

  /// Turns an arc about an axis. The arc's own middle is `ring` from the axis, and it runs between two latitudes.
  void add_turned(Vec3 middle, Vec3 axis, float ring, float radius, double from_deg, double to_deg) {
    constexpr std::uint32_t sides = 48;
    constexpr std::uint32_t bands = 16;
    const auto first = static_cast<std::uint32_t>(points.size());
    for (std::uint32_t side = 0; side < sides; ++side) {
      const Vec3 outward = around(axis, 1.0 * side / sides);
      for (std::uint32_t band = 0; band <= bands; ++band) {
        const SinCos latitude = sin_cos(radians(from_deg + (to_deg - from_deg) * band / bands));
        const Vec3 normal = narrow(widen(outward) * latitude.cos + widen(axis) * latitude.sin);
        points.push_back({middle + outward * ring + normal * radius, pack_normal(normal)});
        bounds = merge(bounds, points.back().position);
        const std::uint32_t here = first + side * (bands + 1) + band;
        const std::uint32_t beside = first + (side + 1) % sides * (bands + 1) + band;
        if (band < bands) corners.insert(corners.end(), {here, beside, beside + 1, here, beside + 1, here + 1});
      }
    }
  }
};

void add_source(std::map<Colour, Solid>& solids, const FieldRecord& record) {
  const FieldFigure figure = figure_of(record);
  const Vec3 axis = normalise(figure.axis);
  if (figure.radius == 0) return;
  if (record.model == FieldModels::tag_of<Dipole>) {
    solids[north].add_turned(record.position, axis, 0, figure.radius, 0, 90);
    solids[south].add_turned(record.position, axis, 0, figure.radius, -90, 0);
  } else if (record.model == FieldModels::tag_of<PointCharge>) {
    solids[figure.strength < 0 ? south : north].add_turned(record.position, axis, 0, figure.radius, -90, 90);
  } else if (record.model == FieldModels::tag_of<CurrentLoop>) {
    const float wire = max(FieldModels::get<CurrentLoop>(record).wire_radius.value, figure.radius / 60);
    solids[copper].add_turned(record.position, axis, figure.radius, wire, -180, 180);
  }
}

}  // namespace

void SourceMeshes::build(const std::vector<Field>& fields) {
  std::map<Colour, Solid> solids;
  for (const Field& field : fields) add_source(solids, field.record);
  buffers_.clear();
  meshes_.clear();
  ++revision_;
  for (const auto& [colour, solid] : solids) {
    const GLuint points = buffers_.emplace_back(gl::buffer_of(solid.points)).id();
    const GLuint corners = buffers_.emplace_back(gl::buffer_of(solid.corners)).id();
    meshes_.push_back({points, corners, static_cast<int>(solid.points.size()),
                       static_cast<int>(solid.corners.size() / 3), solid.bounds, DeviceMesh::no_shape, colour,
                       revision_});
  }
}

}  // namespace topple::app
