#include <gtest/gtest.h>

#include <algorithm>

#include "tests/engine/collision/specimen.h"

namespace topple::specimens {
namespace {

constexpr std::array solids{Kind::hull, Kind::cylinder, Kind::box, Kind::capsule, Kind::sphere};

std::vector<Triangle> cooked_triangles(const MeshShape& mesh) {
  HullStore hulls;
  return cook(mesh, hulls).triangles;
}

/// Those with points.
std::vector<Manifold> contacts(const Workshop& shop, const std::vector<Triangle>& triangles, const Specimen& piece,
                               const Pose& pose, float margin) {
  std::vector<Manifold> found;
  for (const Triangle& triangle : triangles) {
    const Manifold manifold = shop.collide(specimen_of(triangle), piece, pose, margin);
    if (manifold.count > 0) found.push_back(manifold);
  }
  return found;
}

float deepest_of_all(const std::vector<Manifold>& manifolds) {
  float deepest = huge;
  for (const Manifold& manifold : manifolds) deepest = min(deepest, deepest_of(manifold));
  return deepest;
}

TEST(TrianglePairs, AFlatFloorGivesOnlyItsOwnNormalAndAlwaysTheLowestPoint) {
  const std::vector<Triangle> floor = cooked_triangles(terrain(12, 0.25F, [](float, float) { return 0.0F; }));
  Workshop shop;
  for (int i = 0; i < 1000; ++i) {
    SCOPED_TRACE(i);
    const Specimen piece = shop.make(solids[i % solids.size()], shop.between(0.05F, 1), 3);
    const float side = i % 3 == 0 ? -1.0F : 1.0F;
    const float gap = std::array{-0.2F, -0.01F, 0.0F, 0.5F}[i % 4] * piece.inner_radius;
    // One in seven is straight over a vertex.
    Pose pose{i % 7 == 0 ? Vec3{} : Vec3{shop.between(-0.3F, 0.3F), 0, shop.between(-0.3F, 0.3F)}, shop.rotation()};
    pose.position.y = side * (gap + static_cast<float>(piece.extent(widen(unrotate(pose.rotation, {0, -side, 0})))));
    const std::vector<Manifold> found = contacts(shop, floor, piece, pose, piece.inner_radius);
    for (const Manifold& manifold : found) ASSERT_LT(length(manifold.normal - Vec3{0, side, 0}), 1e-6);
    ASSERT_NEAR(deepest_of_all(found), gap, 0.01F * piece.inner_radius);
  }
}

TEST(TrianglePairs, AConvexMeshFeelsLikeTheHullThatItBounds) {
  Workshop shop;
  for (int i = 0; i < 1000; ++i) {
    SCOPED_TRACE(i);
    const Specimen hull = shop.make(Kind::hull, 2, 4);
    MeshShape mesh{hull.polygons.points};
    for (const std::vector<int>& face : hull.polygons.faces) {
      for (std::size_t k = 2; k < face.size(); ++k) mesh.faces.push_back({face[0], face[k - 1], face[k]});
    }
    const Specimen piece = shop.make(solids[i % solids.size()], shop.between(0.1F, 2), 3);
    const float size = min(piece.inner_radius, hull.inner_radius);
    Pose pose{shop.direction() * 3, shop.rotation()};
    const Manifold far = shop.collide(hull, piece, pose, 10);
    const float gap = (i % 2 == 0 ? 0.02F : -0.02F) * size;
    pose.position -= far.normal * (far.separation - gap);
    const Manifold solid = shop.collide(hull, piece, pose, 0.04F * size);
    const std::vector<Manifold> found = contacts(shop, cooked_triangles(mesh), piece, pose, 0.04F * size);
    ASSERT_LT(deepest_of_all(found), solid.separation + 0.01F * piece.inner_radius);
    // A triangle takes a piece that is this little under its plane to be standing on it.
    ASSERT_GT(deepest_of_all(found), solid.separation - 0.03F * piece.inner_radius + min(gap, 0.0F));
  }
}

TEST(TrianglePairs, ABoxPressedAgainstAStepIsNotLifted) {
  const std::vector<Triangle> step = cooked_triangles(
      {{{0, 0, -1}, {0, 0, 1}, {0, 0.3F, -1}, {0, 0.3F, 0.1F}, {0, 0.3F, 1}, {1, 0.3F, -1}, {1, 0.3F, 1}},
       {{0, 2, 3}, {0, 3, 1}, {1, 3, 4}, {2, 3, 5}, {3, 6, 5}, {3, 4, 6}}});
  Workshop shop;
  const std::vector<Manifold> found = contacts(shop, step, shop.make(BoxShape{}), {{-0.498F, 0.5F, 0}}, 0.02F);
  EXPECT_NEAR(deepest_of_all(found), -0.002, 1e-5);
  for (const Manifold& manifold : found) EXPECT_LT(manifold.normal.x, -0.9999F);
}

TEST(TrianglePairs, ABallOnTheRimOfATableIsPushedOnlyAwayFromTheRim) {
  const std::vector<Triangle> table = cooked_triangles(terrain(4, 0.5F, [](float, float) { return 0.0F; }));
  Workshop shop;
  const Specimen ball = shop.make(SphereShape{0.1F});
  for (int i = 0; i < 3000; ++i) {
    const Vec3 normal = normalise(Vec3{1, shop.between(-3, 3), 0});
    const Vec3 rim{1, 0, 0.5F + shop.between(-0.03F, 0.03F)};
    const float gap = i % 2 == 0 ? -0.001F : 0.001F;
    const std::vector<Manifold> found = contacts(shop, table, ball, {rim + normal * (0.1F + gap)}, 0.004F);
    ASSERT_NEAR(deepest_of_all(found), gap, 1e-5) << i;
    for (const Manifold& manifold : found) ASSERT_LT(length(manifold.normal - normal), 0.005) << i;
  }
}

TEST(TrianglePairs, ATraysFloorStopsNothingOutsideItsWall) {
  const std::vector<Triangle> tray =
      cooked_triangles({{{0, 0, -1}, {0, 0, 1}, {1, 0, 0}, {0, 1, 0}}, {{0, 1, 2}, {0, 1, 3}}});
  Workshop shop;
  const std::vector<Manifold> found = contacts(shop, tray, shop.make(SphereShape{0.1F}), {{-0.15F, 0.2F, 0}}, 0.5F);
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].normal, (Vec3{-1, 0, 0}));
}

TEST(TrianglePairs, AFastMarbleSeesARampBeforeItIsOverIt) {
  const std::vector<Triangle> valley =
      cooked_triangles(terrain(2, 1, [](float x, float) { return max(0.0F, 0.2F * x); }));
  Workshop shop;
  const std::vector<Manifold> found =
      contacts(shop, valley, shop.make(SphereShape{0.01F}), {{-0.05F, 0.01F, 0.4F}}, 0.1F);
  const Vec3 ramp = normalise(Vec3{-0.2F, 1, 0});
  EXPECT_TRUE(
      std::ranges::any_of(found, [&](const Manifold& manifold) { return length(manifold.normal - ramp) < 1e-6F; }));
}

}  // namespace
}  // namespace topple::specimens
