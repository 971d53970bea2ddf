#include "engine/collision/queries.h"

#include <gtest/gtest.h>

#include "tests/engine/collision/specimen.h"

namespace topple::specimens {
namespace {

class EverySolid : public testing::TestWithParam<Kind> {
 protected:
  Workshop shop;
};

double height_at(const Specimen& solid, const Ray& ray, double distance) {
  return solid.height(widen(ray.origin) + widen(ray.direction) * distance);
}

/// Heights along a line are convex, so thirds find the lowest.
double lowest_along(const Specimen& solid, const Ray& ray, double furthest) {
  double near = 0;
  for (int i = 0; i < 60; ++i) {
    const double third = (furthest - near) / 3;
    const bool rises = height_at(solid, ray, near + third) < height_at(solid, ray, furthest - third);
    (rises ? furthest : near) += rises ? -third : third;
  }
  return height_at(solid, ray, near);
}

TEST_P(EverySolid, RaysHitWhereTheyFirstReachItsSurface) {
  int hits = 0;
  for (int i = 0; i < 1000; ++i) {
    SCOPED_TRACE(i);
    const Specimen solid = shop.make(GetParam(), i % 2 == 0 ? 0.02F : 3, 5);
    const float range = solid.outer_radius * (i % 3 == 0 ? 3000.0F : 3.0F);
    const Vec3 direction = i % 5 == 0 ? unit_axis(i % 3) : shop.direction();
    const Ray ray{shop.direction() * (solid.outer_radius * shop.between(0, 1)) - direction * range, direction};
    const ShapeHit hit = cast_ray(solid.convex, shop.table(), ray);
    const double tolerance = 1e-6 * range + 1e-5 * solid.outer_radius;
    if (hit.distance == huge) {
      ASSERT_GT(lowest_along(solid, ray, 2 * range), -tolerance);
      continue;
    }
    ++hits;
    const Position point = widen(ray.origin) + widen(ray.direction) * hit.distance;
    ASSERT_NEAR(solid.height(point), 0, tolerance);
    ASSERT_NEAR(dot(point, widen(hit.normal)), solid.extent(widen(hit.normal)), 3 * tolerance);
    ASSERT_LT(dot(hit.normal, direction), 0.01);
  }
  EXPECT_GT(hits, 300);
}

TEST_P(EverySolid, RaysFromInsideMiss) {
  for (int i = 0; i < 500; ++i) {
    const Specimen solid = shop.make(GetParam(), 1, 5);
    const Ray ray{shop.direction() * (solid.outer_radius * shop.between(0, 1)), shop.direction()};
    if (solid.height(widen(ray.origin)) < -1e-5) {
      ASSERT_EQ(cast_ray(solid.convex, shop.table(), ray).distance, huge) << i;
    }
  }
}

TEST_P(EverySolid, BoundsHoldItAndAreTightForAPrimitive) {
  for (int i = 0; i < 300; ++i) {
    const Specimen solid = shop.make(GetParam(), 1, 10);
    const Quat rotation = shop.rotation();
    const Aabb bounds = bounds_of(solid.convex, rotation);
    const double extent = solid.extent(widen(unrotate(rotation, unit_axis(i % 3))));
    ASSERT_EQ(bounds.low, -bounds.high);
    ASSERT_GT(bounds.high[i % 3], extent - 1e-6);
    ASSERT_LT(bounds.high[i % 3], GetParam() == Kind::hull ? 2 * solid.outer_radius : extent + 1e-6);
  }
}

INSTANTIATE_TEST_SUITE_P(Queries, EverySolid,
                         testing::Values(Kind::hull, Kind::cylinder, Kind::box, Kind::capsule, Kind::sphere),
                         [](const auto& test) { return name_of(test.param); });

TEST(Queries, ThePlaneIsHitOnlyFromAbove) {
  const Convex ground{ConvexType::plane};
  EXPECT_FLOAT_EQ(cast_ray(ground, {}, {{0, 3, 0}, {0.8F, -0.6F, 0}}).distance, 5);
  EXPECT_EQ(cast_ray(ground, {}, {{0, 3, 0}, {1, 0, 0}}).distance, huge);
  EXPECT_EQ(cast_ray(ground, {}, {{0, -3, 0}, {0, 1, 0}}).distance, huge);
}

TEST(Queries, NoRaySlipsThroughAnEdgeOfAMesh) {
  HullStore hulls;
  const std::vector<Triangle> slope =
      cook(terrain(4, 0.37F, [](float x, float z) { return 0.3F * x + 0.1F * z; }), hulls).triangles;
  Workshop shop;
  for (int i = 0; i < 2000; ++i) {
    const float x = shop.between(-0.5F, 0.5F);
    const float z = i % 2 == 0 ? x : 0;
    const Vec3 direction = normalise(shop.direction() + Vec3{0, i % 3 == 0 ? 2.0F : -2.0F, 0});
    ShapeHit nearest;
    for (const Triangle& triangle : slope) {
      const ShapeHit hit = cast_ray(triangle, {Vec3{x, 0.3F * x + 0.1F * z, z} - direction * 20, direction});
      if (hit.distance < nearest.distance) nearest = hit;
    }
    ASSERT_NEAR(nearest.distance, 20, 1e-4) << i;
    ASSERT_LT(length(nearest.normal - normalise(Vec3{0.3F, -1, 0.1F}) * sign(direction.y)), 1e-5) << i;
  }
}

}  // namespace
}  // namespace topple::specimens
