#pragma once

#include <span>
#include <vector>

#include "app/render/shape_table.h"

namespace topple::app {

/// A run of pieces that one call draws.
struct Batch {
  int first = 0;
  int count = 0;
  /// The way in which later pieces tend to lie from earlier ones. Drawing the nearer end first saves most overdraw.
  Vec3 trend;
};

/// As glMultiDrawElementsIndirect reads it.
struct DrawCommand {
  std::uint32_t corners = 0;
  std::uint32_t pieces = 0;
  std::uint32_t first_corner = 0;
  std::int32_t first_point = 0;
  std::uint32_t first_piece = 0;
};

/// Every piece of some bodies, sorted into three draws however many shapes there are.
struct DrawList {
  std::vector<Piece> pieces;
  Batch boxes;
  Batch rounded;
  std::vector<DrawCommand> polyhedra;
};

/// Lists the scene's bodies from `first_body` on, and numbers their pieces from `first_piece`. All the bodies of a
/// ghost, whose shapes follow the scene's in the table, are pieces of one more body after the last.
DrawList list_draws(const Scene& scene, const ShapeTable& shapes, int first_body = 0, int first_piece = 0,
                    std::span<const Body> ghost = {});

}  // namespace topple::app
