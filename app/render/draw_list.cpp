#include "app/render/draw_list.h"

#include <algorithm>

#include "app/render/shape_bounds.h"

namespace topple::app {
namespace {

Batch batch_of(std::span<const Piece> pieces, int first, const Scene& scene) {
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
  return {first, count, narrow(trend - sum * (weights / std::max(samples, 1.0)))};
}

void add_polyhedra(DrawList& list, std::vector<ShapeTable::Entry> polyhedra, int first_piece) {
  std::ranges::stable_sort(polyhedra, {}, [](const ShapeTable::Entry& entry) { return entry.piece.first_triangle; });
  for (const auto& [piece, triangles] : polyhedra) {
    const DrawCommand command{.corners = 3 * triangles,
                              .first_corner = 3 * piece.first_triangle,
                              .first_piece = static_cast<std::uint32_t>(first_piece + list.pieces.size())};
    const bool repeats = !list.polyhedra.empty() && list.polyhedra.back().first_corner == command.first_corner &&
                         list.polyhedra.back().corners == command.corners;
    if (!repeats) list.polyhedra.push_back(command);
    ++list.polyhedra.back().pieces;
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

  list.boxes = batch_of(list.pieces, first_piece, scene);
  list.rounded = batch_of(rounded, first_piece + list.boxes.count, scene);
  list.pieces.insert(list.pieces.end(), rounded.begin(), rounded.end());
  add_polyhedra(list, std::move(polyhedra), first_piece);
  for (auto index = static_cast<std::uint32_t>(first_piece); Piece& piece : list.pieces) piece.index = index++;
  return list;
}

}  // namespace topple::app
