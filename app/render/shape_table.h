#pragma once

#include <span>
#include <vector>

#include "app/render/layer.h"
#include "app/render/shader_data.h"
#include "engine/look/drawn_point.h"

namespace topple::app {

/// A scene's shapes as they are drawn: flat lists of pieces, and the triangles of the hulls and meshes among them.
class ShapeTable {
 public:
  struct Entry {
    Piece piece;
    std::uint32_t triangles = 0;
  };
  struct End {
    std::size_t entries = 0;
    std::size_t points = 0;
    std::size_t corners = 0;
  };

  /// The meshes' points and corners come first in the buffers, in this order, and the table's own follow.
  explicit ShapeTable(std::vector<DeviceMesh> meshes = {});

  void append(std::span<const Shape> shapes);
  /// Keeps the first `count` shapes.
  void truncate(std::size_t count);
  [[nodiscard]] std::size_t size() const { return ends_.size() - 1; }

  [[nodiscard]] std::span<const Entry> pieces_of(int shape) const;
  [[nodiscard]] const std::vector<DeviceMesh>& meshes() const { return meshes_; }
  /// One for each of those.
  [[nodiscard]] const std::vector<Entry>& mesh_pieces() const { return mesh_pieces_; }
  [[nodiscard]] const End& meshes_end() const { return meshes_end_; }
  [[nodiscard]] const std::vector<DrawnPoint>& points() const { return points_; }
  /// Three for each triangle, counted from its piece's first point.
  [[nodiscard]] const std::vector<std::uint32_t>& corners() const { return corners_; }

 private:
  std::vector<DeviceMesh> meshes_;
  std::vector<Entry> mesh_pieces_;
  End meshes_end_;
  std::vector<Entry> entries_;
  std::vector<End> ends_{End{}};  ///< of no shapes, of the first, of the first two...
  std::vector<DrawnPoint> points_;
  std::vector<std::uint32_t> corners_;
};

}  // namespace topple::app
