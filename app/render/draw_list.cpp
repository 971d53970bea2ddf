#include "app/render/draw_list.h"

#include <algorithm>

#include "app/render/shape_bounds.h"

namespace topple::app {
namespace {

Vec3 trend_of(std::span<const Piece> pieces, const Scene& scene) {
  constexpr int most_samples = 1009;
  const int count = static_cast<int>(pieces.size());
  Position trend;
  Position sum;
  double weights = 0;
  double samples = 0;
  for (int i = 0; i < count && pieces[i].body < std::ssize(scene.bodies); i += count / most_samples + 1) {
    const Position position = scene.bodies[pieces[i].body].start.position;
    trend += position * i;
    sum += position;
    weights += i;
    ++samples;
  }
  return narrow(trend - sum * (weights / std::max(samples, 1.0)));
}

void add_polyhedra(DrawList& list, std::vector<ShapeTable::Entry> polyhedra, int first_piece) {
  std::ranges::stable_sort(polyhedra, {}, [](const ShapeTable::Entry& entry) { return entry.piece.first_triangle; });
  for (auto& [piece, triangles] : polyhedra) {
    if (triangles <= most_splat_triangles && first_piece + std::ssize(list.pieces) < most_splat_polyhedra)
      piece.few_triangles = static_cast<std::uint16_t>(triangles);
    const PieceRange range{.first = first_piece + static_cast<int>(list.pieces.size()),
                           .corners = 3 * triangles,
                           .first_corner = 3 * piece.first_triangle,
                           .first_point = static_cast<int>(piece.first_point)};
    const PieceRange& last = list.ranges.back();
    if (last.first_corner != range.first_corner || last.corners != range.corners) list.ranges.push_back(range);
    ++list.ranges.back().count;
    list.pieces.push_back(piece);
  }
}

}  // namespace

DrawList list_draws(const Scene& scene, const ShapeTable& shapes, int first_body, int first_piece,
                    std::span<const Body> ghost) {
  const int bodies = static_cast<int>(scene.bodies.size());
  DrawList list;
  list.pieces.reserve(bodies - first_body + ghost.size());
  std::vector<Piece> rounded;
  std::vector<ShapeTable::Entry> polyhedra;
  const auto add = [&](ShapeTable::Entry entry, int body) {
    entry.piece.body = body;
    const auto kind = static_cast<PieceKind>(entry.piece.kind);
    if (kind == PieceKind::polyhedron)
      polyhedra.push_back(entry);
    else
      (kind == PieceKind::box ? list.pieces : rounded).push_back(entry.piece);
  };
  for (int body = first_body; body < bodies; ++body) {
    for (const ShapeTable::Entry& entry : shapes.pieces_of(scene.bodies[body].shape)) add(entry, body);
  }
  for (const Body& body : ghost) {
    for (ShapeTable::Entry entry : shapes.pieces_of(static_cast<int>(scene.shapes.size()) + body.shape)) {
      const Pose pose = pose_of(body.start) * Pose{entry.piece.position, entry.piece.rotation};
      entry.piece.position = pose.position;
      entry.piece.rotation = pose.rotation;
      add(entry, bodies);
    }
  }

  for (std::size_t i = 0; first_piece == 0 && i < shapes.meshes().size(); ++i) {
    const DeviceMesh& mesh = shapes.meshes()[i];
    if (mesh.shape == DeviceMesh::no_shape && mesh.triangle_count > 0) add(shapes.mesh_pieces()[i], the_world);
  }

  const auto boxes = static_cast<int>(list.pieces.size());
  list.ranges = {{first_piece, boxes}, {first_piece + boxes, static_cast<int>(rounded.size())}};
  list.trends = {trend_of(list.pieces, scene), trend_of(rounded, scene)};
  list.pieces.insert(list.pieces.end(), rounded.begin(), rounded.end());
  add_polyhedra(list, std::move(polyhedra), first_piece);
  return list;
}

}  // namespace topple::app
