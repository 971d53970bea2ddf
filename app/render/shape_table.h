#pragma once

#include <glm/vec4.hpp>
#include <span>
#include <vector>

#include "app/render/shader_data.h"

namespace topple::app {

/// A scene's shapes as they are drawn: flat lists of pieces, and the triangles of the hulls and meshes among them.
class ShapeTable {
 public:
  struct Entry {
    Piece piece;
    std::uint32_t triangles = 0;
  };

  void append(std::span<const Shape> shapes);
  /// Keeps the first `count` shapes.
  void truncate(std::size_t count);
  [[nodiscard]] std::size_t size() const { return ends_.size() - 1; }

  [[nodiscard]] std::span<const Entry> pieces_of(int shape) const;
  /// A point's w is 1 where the side opposite it is a true edge of the shape.
  [[nodiscard]] const std::vector<glm::vec4>& points() const { return points_; }
  /// Three indices into `points` for each triangle.
  [[nodiscard]] const std::vector<std::uint32_t>& corners() const { return corners_; }

 private:
  struct End {
    std::size_t entries = 0;
    std::size_t points = 0;
    std::size_t corners = 0;
  };

  void add(const Shape& shape, const Pose& pose, bool is_whole);
  /// Seams between the parts of a compound would make one body look like many.
  void add_hull(const HullShape& hull, bool with_seams);
  void add_mesh(const MeshShape& mesh);

  std::vector<Entry> entries_;
  std::vector<End> ends_{End{}};  ///< of no shapes, of the first, of the first two...
  std::vector<glm::vec4> points_;
  std::vector<std::uint32_t> corners_;
};

}  // namespace topple::app
