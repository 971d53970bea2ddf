#include "app/render/shape_table.h"

#include <algorithm>

#include "app/render/shape_bounds.h"
#include "app/render/smooth_mesh.h"
#include "engine/compute/in_parallel.h"

namespace topple::app {
namespace {

PieceKind kind_of(const Shape& shape) {
  if (std::holds_alternative<BoxShape>(shape)) return PieceKind::box;
  if (std::holds_alternative<SphereShape>(shape) || std::holds_alternative<CapsuleShape>(shape))
    return PieceKind::capsule;
  return std::holds_alternative<CylinderShape>(shape) ? PieceKind::cylinder : PieceKind::polyhedron;
}

struct Part {
  Piece piece;
  SmoothMesh mesh;
};

void add_parts(std::vector<Part>& parts, const Shape& shape, const Pose& pose, bool is_whole) {
  if (const auto* compound = std::get_if<CompoundShape>(&shape)) {
    for (const ShapePart& part : compound->parts) add_parts(parts, part.shape, pose * part.pose, false);
    return;
  }
  SmoothMesh mesh;
  if (const auto* hull = std::get_if<HullShape>(&shape)) mesh = smooth_mesh(*hull, is_whole);
  if (const auto* shell = std::get_if<MeshShape>(&shape)) mesh = smooth_mesh(*shell);
  if (kind_of(shape) == PieceKind::polyhedron && mesh.corners.empty()) return;
  const Aabb bounds = bounds_of(shape);
  for (DrawnPoint& point : mesh.points) point.position = point.position - centre(bounds);
  parts.push_back({{.position = pose * centre(bounds),
                    .rotation = pose.rotation,
                    .half_size = size_of(bounds) * 0.5F,
                    .kind = static_cast<std::uint32_t>(kind_of(shape)),
                    .is_shell = std::holds_alternative<MeshShape>(shape)},
                   std::move(mesh)});
}

}  // namespace

ShapeTable::ShapeTable(std::vector<DeviceMesh> meshes) : meshes_(std::move(meshes)) {
  for (const DeviceMesh& mesh : meshes_) {
    const Piece piece{.body = the_world,
                      .half_size = max(abs(mesh.bounds.low), abs(mesh.bounds.high)),
                      .kind = static_cast<std::uint32_t>(PieceKind::polyhedron),
                      .first_triangle = static_cast<std::uint32_t>(meshes_end_.corners / 3),
                      .first_point = static_cast<std::uint32_t>(meshes_end_.points),
                      .colour = mesh.shape == DeviceMesh::no_shape ? mesh.colour : 0,
                      .is_shell = 1};
    mesh_pieces_.push_back({piece, static_cast<std::uint32_t>(mesh.triangle_count)});
    meshes_end_.points += mesh.point_count;
    meshes_end_.corners += std::size_t{3} * mesh.triangle_count;
  }
}

void ShapeTable::append(std::span<const Shape> shapes) {
  std::vector<std::vector<Part>> parts(shapes.size());
  in_parallel(shapes.size(), 1, [&](std::size_t i) { add_parts(parts[i], shapes[i], {}, true); });
  for (std::vector<Part>& own : parts) {
    const auto made = std::ranges::find(meshes_, static_cast<int>(size()), &DeviceMesh::shape);
    if (made != meshes_.end()) own.clear();
    if (made != meshes_.end() && made->triangle_count > 0) entries_.push_back(mesh_pieces_[made - meshes_.begin()]);
    for (const auto& [piece, mesh] : own) {
      Piece& placed = entries_.emplace_back(piece, static_cast<std::uint32_t>(mesh.corners.size() / 3)).piece;
      placed.first_triangle = static_cast<std::uint32_t>((meshes_end_.corners + corners_.size()) / 3);
      placed.first_point = static_cast<std::uint32_t>(meshes_end_.points + points_.size());
      points_.insert(points_.end(), mesh.points.begin(), mesh.points.end());
      corners_.insert(corners_.end(), mesh.corners.begin(), mesh.corners.end());
    }
    ends_.push_back({entries_.size(), points_.size(), corners_.size()});
  }
}

void ShapeTable::truncate(std::size_t count) {
  ends_.resize(count + 1);
  entries_.resize(ends_.back().entries);
  points_.resize(ends_.back().points);
  corners_.resize(ends_.back().corners);
}

std::span<const ShapeTable::Entry> ShapeTable::pieces_of(int shape) const {
  return std::span(entries_).subspan(ends_[shape].entries, ends_[shape + 1].entries - ends_[shape].entries);
}

}  // namespace topple::app
