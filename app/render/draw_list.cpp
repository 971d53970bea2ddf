#include "app/render/draw_list.h"

#include <algorithm>

namespace topple::app {
namespace {

Batch append(std::vector<Piece>& pieces, const std::vector<ShapeTable::Entry>& entries, const Scene& scene) {
  const int count = static_cast<int>(entries.size());
  Position trend;
  for (int i = 0; i < count; ++i) {
    const int body = entries[i].piece.body;
    if (body < std::ssize(scene.bodies)) {
      trend += (scene.bodies[body].start.position - scene.bodies[0].start.position) * (i - (count - 1) / 2.0);
    }
    pieces.push_back(entries[i].piece);
    pieces.back().index = static_cast<std::uint32_t>(pieces.size() - 1);
  }
  return {static_cast<int>(pieces.size()) - count, count, narrow(trend)};
}

}  // namespace

DrawList list_draws(const Scene& scene, const ShapeTable& shapes, std::optional<int> ghost_shape) {
  std::vector<ShapeTable::Entry> boxes;
  std::vector<ShapeTable::Entry> rounded;
  std::vector<ShapeTable::Entry> polyhedra;
  int body = 0;
  const auto add_body = [&](int shape) {
    for (ShapeTable::Entry entry : shapes.pieces_of(shape)) {
      entry.piece.body = body;
      const auto kind = static_cast<PieceKind>(entry.piece.kind);
      (kind == PieceKind::box ? boxes : (kind == PieceKind::polyhedron ? polyhedra : rounded)).push_back(entry);
    }
    ++body;
  };
  for (const Body& each : scene.bodies) add_body(each.shape);
  if (ghost_shape) add_body(*ghost_shape);
  std::ranges::stable_sort(polyhedra, {}, [](const ShapeTable::Entry& entry) { return entry.piece.first_triangle; });

  DrawList list;
  list.pieces.reserve(boxes.size() + rounded.size() + polyhedra.size());
  list.boxes = append(list.pieces, boxes, scene);
  list.rounded = append(list.pieces, rounded, scene);
  auto index = static_cast<std::uint32_t>(append(list.pieces, polyhedra, scene).first);
  for (const auto& [piece, triangles] : polyhedra) {
    const DrawCommand command{
        .corners = 3 * triangles, .first_corner = 3 * piece.first_triangle, .first_piece = index++};
    const bool repeats = !list.polyhedra.empty() && list.polyhedra.back().first_corner == command.first_corner &&
                         list.polyhedra.back().corners == command.corners;
    if (!repeats) list.polyhedra.push_back(command);
    ++list.polyhedra.back().pieces;
  }
  return list;
}

}  // namespace topple::app
