#include "app/render/shape_table.h"

#include "app/render/shape_bounds.h"
#include "engine/collision/hull.h"

namespace topple::app {
namespace {

PieceKind kind_of(const Shape& shape) {
  if (std::holds_alternative<BoxShape>(shape)) return PieceKind::box;
  if (std::holds_alternative<SphereShape>(shape) || std::holds_alternative<CapsuleShape>(shape))
    return PieceKind::capsule;
  return std::holds_alternative<CylinderShape>(shape) ? PieceKind::cylinder : PieceKind::polyhedron;
}

}  // namespace

void ShapeTable::append(std::span<const Shape> shapes) {
  for (const Shape& shape : shapes) {
    add(shape, {});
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

void ShapeTable::add(const Shape& shape, const Pose& pose) {
  if (const auto* compound = std::get_if<CompoundShape>(&shape)) {
    for (const ShapePart& part : compound->parts) add(part.shape, pose * part.pose);
    return;
  }
  const auto first_triangle = static_cast<std::uint32_t>(corners_.size() / 3);
  if (const auto* hull = std::get_if<HullShape>(&shape)) add_hull(*hull);
  if (const auto* mesh = std::get_if<MeshShape>(&shape)) add_mesh(*mesh);
  const Piece piece{.position = pose.position,
                    .rotation = pose.rotation,
                    .half_size = size_of(bounds_of(shape)) * 0.5F,
                    .kind = static_cast<std::uint32_t>(kind_of(shape)),
                    .first_triangle = first_triangle};
  entries_.push_back({piece, static_cast<std::uint32_t>(corners_.size() / 3) - first_triangle});
}

void ShapeTable::add_hull(const HullShape& hull) {
  const auto add_corner = [&](Vec3 point, bool faces_an_edge) {
    corners_.push_back(static_cast<std::uint32_t>(points_.size()));
    points_.emplace_back(point.x, point.y, point.z, faces_an_edge ? 1 : 0);
  };
  // A fan about the middle gives each edge a triangle of its own, in which its seam is drawn whole.
  const HullPolygons polygons = polygons_of(hull);
  for (const std::vector<int>& face : polygons.faces) {
    Vec3 middle;
    for (const int corner : face) middle += polygons.points[corner] / static_cast<float>(face.size());
    for (std::size_t i = 0; i < face.size(); ++i) {
      add_corner(middle, true);
      add_corner(polygons.points[face[i]], false);
      add_corner(polygons.points[face[(i + 1) % face.size()]], false);
    }
  }
}

void ShapeTable::add_mesh(const MeshShape& mesh) {
  const auto first = static_cast<std::uint32_t>(points_.size());
  for (const Vec3 point : mesh.points) points_.emplace_back(point.x, point.y, point.z, 0);
  for (const auto& face : mesh.faces) {
    for (const int corner : face) corners_.push_back(first + corner);
  }
}

}  // namespace topple::app
