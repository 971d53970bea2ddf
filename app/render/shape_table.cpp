#include "app/render/shape_table.h"

#include <map>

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

/// For each edge, as the face on its left runs along it, the normal of that face.
std::map<std::pair<int, int>, Vec3> normals_beside_edges(const HullPolygons& polygons) {
  std::map<std::pair<int, int>, Vec3> normals;
  for (std::size_t index = 0; index < polygons.faces.size(); ++index) {
    const std::vector<int>& face = polygons.faces[index];
    for (std::size_t i = 0; i < face.size(); ++i)
      normals[{face[i], face[(i + 1) % face.size()]}] = polygons.normals[index];
  }
  return normals;
}

}  // namespace

void ShapeTable::append(std::span<const Shape> shapes) {
  for (const Shape& shape : shapes) {
    add(shape, {}, true);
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

void ShapeTable::add(const Shape& shape, const Pose& pose, bool is_whole) {
  if (const auto* compound = std::get_if<CompoundShape>(&shape)) {
    for (const ShapePart& part : compound->parts) add(part.shape, pose * part.pose, false);
    return;
  }
  const auto first_triangle = static_cast<std::uint32_t>(corners_.size() / 3);
  if (const auto* hull = std::get_if<HullShape>(&shape)) add_hull(*hull, is_whole);
  if (const auto* mesh = std::get_if<MeshShape>(&shape)) add_mesh(*mesh);
  const Piece piece{.position = pose.position,
                    .rotation = pose.rotation,
                    .half_size = size_of(bounds_of(shape)) * 0.5F,
                    .kind = static_cast<std::uint32_t>(kind_of(shape)),
                    .first_triangle = first_triangle};
  entries_.push_back({piece, static_cast<std::uint32_t>(corners_.size() / 3) - first_triangle});
}

void ShapeTable::add_hull(const HullShape& hull, bool with_seams) {
  constexpr float flattest_seam = 0.75F;  // a cosine: gentler edges are the facets of a curve
  const auto add_corner = [&](Vec3 point, bool faces_an_edge) {
    corners_.push_back(static_cast<std::uint32_t>(points_.size()));
    points_.emplace_back(point.x, point.y, point.z, faces_an_edge ? 1 : 0);
  };
  // A fan about the middle gives each edge a triangle of its own, in which its seam is drawn whole.
  const HullPolygons polygons = polygons_of(hull);
  auto normals = normals_beside_edges(polygons);
  for (const std::vector<int>& face : polygons.faces) {
    Vec3 middle;
    for (const int corner : face) middle += polygons.points[corner] / static_cast<float>(face.size());
    for (std::size_t i = 0; i < face.size(); ++i) {
      const int from = face[i];
      const int to = face[(i + 1) % face.size()];
      add_corner(middle, with_seams && dot(normals[{from, to}], normals[{to, from}]) < flattest_seam);
      add_corner(polygons.points[from], false);
      add_corner(polygons.points[to], false);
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
