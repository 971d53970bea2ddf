#include "engine/scene/triangulate.h"

#include <gtest/gtest.h>

#include <algorithm>

namespace topple {
namespace {

TEST(Triangulate, AConcavePolygonIsCoveredExactlyFromAnyFirstCorner) {
  const std::vector<Vec3> letter_u{{0, 0, 0}, {3, 0, 0}, {3, 3, 0}, {2, 3, 0},
                                   {2, 1, 0}, {1, 1, 0}, {1, 3, 0}, {0, 3, 0}};
  std::array corners{0, 1, 2, 3, 4, 5, 6, 7};
  for (std::size_t start = 0; start < corners.size(); ++start) {
    std::ranges::rotate(corners, corners.begin() + 1);
    MeshShape mesh{.points = letter_u};
    add_polygon(mesh, corners);
    float area = 0;
    for (const auto [a, b, c] : mesh.faces) {
      const float upward = cross(letter_u[b] - letter_u[a], letter_u[c] - letter_u[a]).z / 2;
      EXPECT_GE(upward, 0);
      area += upward;
    }
    EXPECT_EQ(area, 7);
  }
}

TEST(Triangulate, APolygonWithNoAreaStillEnds) {
  MeshShape mesh{.points = {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}}};
  add_polygon(mesh, std::array{0, 1, 2, 1, 0});
  EXPECT_EQ(mesh.faces.size(), 3);
}

}  // namespace
}  // namespace topple
