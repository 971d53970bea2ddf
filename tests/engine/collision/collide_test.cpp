#include "engine/collision/collide.h"

#include <gtest/gtest.h>

#include <set>

#include "tests/engine/collision/trial.h"

namespace topple::specimens {
namespace {

using KindPair = std::pair<Kind, Kind>;

std::vector<KindPair> every_pair() {
  std::vector<KindPair> pairs;
  for (int a = 0; a <= static_cast<int>(Kind::sphere); ++a) {
    for (int b = max(a, static_cast<int>(Kind::hull)); b <= static_cast<int>(Kind::sphere); ++b) {
      pairs.emplace_back(static_cast<Kind>(a), static_cast<Kind>(b));
    }
  }
  return pairs;
}

std::set<std::uint32_t> ids_of(const Manifold& manifold) {
  std::set<std::uint32_t> ids;
  for (int i = 0; i < manifold.count; ++i) ids.insert(manifold.points[i].id);
  return ids;
}

class EveryPair : public testing::TestWithParam<KindPair> {
 protected:
  Trial next_trial(float gap, float margin) {
    return random_trial(shop, GetParam().first, GetParam().second, gap, margin);
  }
  [[nodiscard]] Manifold collide(const Trial& trial) const {
    return shop.collide(trial.a, trial.b, trial.pose, trial.margin);
  }

  /// The arguments are in inner radii of the smaller piece.
  void expect_brute_force_agrees(float gap, float margin, double tolerance) {
    for (int i = 0; i < 200; ++i) {
      SCOPED_TRACE(i);
      const Trial trial = next_trial(gap, margin);
      const Manifold manifold = collide(trial);
      const Errors errors = errors_of(trial, manifold);
      ASSERT_NEAR(length(manifold.normal), 1, 1e-5);
      ASSERT_LT(errors.gap, 1e-4);
      ASSERT_LT(errors.axis, tolerance);
      ASSERT_LT(errors.deepest, tolerance);
      ASSERT_LT(errors.surface, tolerance);
      ASSERT_EQ(std::ssize(ids_of(manifold)), manifold.count);
    }
  }

  Workshop shop;
};

TEST_P(EveryPair, JustTouchingMatchesBruteForce) { expect_brute_force_agrees(0, 0.08F, 0.01); }
TEST_P(EveryPair, SlightlySunkMatchesBruteForce) { expect_brute_force_agrees(-0.03F, 0.08F, 0.01); }
TEST_P(EveryPair, SlightlyApartMatchesBruteForce) { expect_brute_force_agrees(0.03F, 0.08F, 0.02); }
TEST_P(EveryPair, FarApartInAWideMarginMatchesBruteForce) { expect_brute_force_agrees(1.5F, 4, 0.02); }
TEST_P(EveryPair, DeeplySunkMatchesBruteForce) { expect_brute_force_agrees(-0.6F, 0.08F, 0.1); }

TEST_P(EveryPair, BeyondTheMarginHasATrueGapAndNoPoints) {
  for (int i = 0; i < 200; ++i) {
    const Trial trial = next_trial(0.5F, 0.08F);
    const Manifold manifold = collide(trial);
    ASSERT_EQ(manifold.count, 0);
    ASSERT_GT(manifold.separation, trial.margin);
    ASSERT_LT(errors_of(trial, manifold).gap, 1e-4);
  }
}

TEST_P(EveryPair, WithOneCentreOverlapsAndStaysFinite) {
  for (int i = 0; i < 100; ++i) {
    Trial trial = next_trial(0, 0.08F);
    if (trial.a.kind == trial.b.kind && i % 2 == 0) trial.b = trial.a;
    trial.pose.position = {};
    const Manifold manifold = collide(trial);
    ASSERT_GT(manifold.count, 0) << i;
    ASSERT_NEAR(length(manifold.normal), 1, 1e-5) << i;
    ASSERT_LT(deepest_of(manifold), -0.9F * trial.size) << i;
    ASSERT_NEAR(manifold.separation, gap_along(trial.a, trial.b, trial.pose, manifold.normal),
                1e-4 * (trial.a.outer_radius + trial.b.outer_radius))
        << i;
    for (int k = 0; k < manifold.count; ++k) ASSERT_TRUE(is_finite(manifold.points[k].position)) << i;
  }
}

INSTANTIATE_TEST_SUITE_P(Collide, EveryPair, testing::ValuesIn(every_pair()),
                         [](const auto& test) { return name_of(test.param.first) + name_of(test.param.second); });

const Quat on_its_side = turn_about({0, 0, 1}, radians(90));

struct Resting {
  std::string name;
  Shape below, above;
  Pose pose;
  int points = 4;
};

void PrintTo(const Resting& resting, std::ostream* out) { *out << resting.name; }

std::vector<Resting> resting_pairs() {
  const BoxShape cube;
  const BoxShape floor{{200, 1, 200}};
  const HullShape hull_cube = box_hull({1, 1, 1});
  const CylinderShape drum;
  const CapsuleShape pill{0.5F, 2};
  const BoxShape plank{{0.12F, 0.008F, 0.024F}};
  const auto yawed = [](double degrees) { return turn_about({0, 1, 0}, radians(degrees)); };
  return {{"EqualCubes", cube, cube, {{0, 1, 0}}},
          {"CubesInABond", cube, cube, {{0.5F, 1, 0}}},
          {"CubesAQuarterTurnApart", cube, cube, {{0, 1, 0}, yawed(90)}},
          {"CubesAnEighthTurnApart", cube, cube, {{0, 1, 0}, yawed(45)}},
          {"CubesSlightlyTurned", cube, cube, {{0, 1, 0}, yawed(3)}},
          {"CrossedPlanks", plank, plank, {{0.048F, 0.008F, 0.048F}, yawed(90)}},
          {"SlantedPlanks", plank, plank, {{0, 0.008F, 0}, yawed(30)}},
          {"CubeOnFloor", floor, cube, {{70, 1, -30}, yawed(20)}},
          {"FloorOnCube", cube, floor, {{7, 1, -3}, yawed(20)}},
          {"EqualHulls", hull_cube, hull_cube, {{0, 1, 0}}},
          {"HullsInABond", hull_cube, hull_cube, {{0.5F, 1, 0}}},
          {"HullsAnEighthTurnApart", hull_cube, hull_cube, {{0, 1, 0}, yawed(45)}},
          {"CubeOnEqualHull", hull_cube, cube, {{0, 1, 0}}},
          {"EqualPrisms", prism(32, 0.5F, 1), prism(32, 0.5F, 1), {{0, 1, 0}}},
          {"EqualDrums", drum, drum, {{0, 1, 0}, yawed(10)}},
          {"OffsetDrums", drum, drum, {{0.3F, 1, 0.1F}}},
          {"DrumOnHull", box_hull({4, 1, 4}), drum, {{0.3F, 1, 0}}},
          {"CubeOnDrum", drum, cube, {{0, 1, 0}}},
          {"DrumLyingOnHull", box_hull({4, 1, 4}), drum, {{0, 1, 0}, on_its_side}, 2},
          {"DrumsSideBySide", drum, drum, {{0.6F, 0, 0.8F}}, 2},
          {"PillOnCube", cube, pill, {{0, 1, 0}, on_its_side}, 2},
          {"PillOnHull", hull_cube, pill, {{0, 1, 0}, on_its_side}, 2},
          {"PillAlongAnEdge", cube, pill, {{0.8F, 0, 0.9F}}, 2},
          {"PillBesideDrum", drum, pill, {{0.6F, 0, 0.8F}}, 2},
          {"PillsSideBySide", pill, pill, {{0.6F, 0, 0.8F}}, 2}};
}

class RestingPair : public testing::TestWithParam<Resting> {};

TEST_P(RestingPair, KeepsItsPointsAndTheirIdsWhenItTrembles) {
  Workshop shop;
  const Specimen a = shop.make(GetParam().below);
  const Specimen b = shop.make(GetParam().above);
  const float size = min(a.inner_radius, b.inner_radius);
  const float radius = min(a.outer_radius, b.outer_radius);
  const Manifold still = shop.collide(a, b, GetParam().pose, 0.04F * size);
  ASSERT_EQ(still.count, GetParam().points);
  for (int i = 0; i < 300; ++i) {
    const Pose tremble{shop.direction() * (2e-4F * size), turn_about(shop.direction(), 1e-4 * size / radius)};
    const Manifold moved = shop.collide(a, b, GetParam().pose * tremble, 0.04F * size);
    ASSERT_EQ(ids_of(moved), ids_of(still)) << i;
    ASSERT_GT(dot(moved.normal, still.normal), 0.99999F) << i;
    for (const ManifoldPoint& point : std::span(moved.points).first(moved.count)) {
      const ManifoldPoint& before = *std::ranges::find(still.points, point.id, &ManifoldPoint::id);
      ASSERT_LT(length(point.position - before.position), 0.05F * radius) << i;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Collide, RestingPair, testing::ValuesIn(resting_pairs()), testing::PrintToStringParamName());

TEST(Collide, APlankTippedOverAFarEdgeOfAFloorRestsOnBothItsSides) {
  const Quat tipped = turn_about({0, 0, 1}, -0.1) * turn_about({1, 0, 0}, 1e-3);
  const Manifold manifold = collide_simple({ConvexType::box, {1, 1, 10}}, {ConvexType::box, {0.06F, 0.004F, 0.012F}},
                                           {Vec3{1, 1, 0} + rotate(tipped, {0, 0.004F, 0}), tipped}, 1e-4F);
  ASSERT_EQ(manifold.count, 2);
  EXPECT_NEAR(abs(manifold.points[0].position.z - manifold.points[1].position.z), 0.024, 1e-4);
}

TEST(Collide, ARollingCylinderTouchesExactlyUnderItsAxis) {
  Workshop shop;
  const Specimen wheel = shop.make(CylinderShape{0.3F, 0.4F});
  for (const Specimen& floor :
       {plane(), shop.make(box_hull({9, 2, 9})), specimen_of({{-5, 0, -5}, {5, 0, -5}, {0, 0, 5}})}) {
    const float top = static_cast<float>(floor.extent({0, 1, 0}));
    for (int degrees = 0; degrees < 360; degrees += 7) {
      const Pose pose{{0, top + 0.2995F, 0.7F}, on_its_side * turn_about({0, 1, 0}, radians(degrees))};
      const Manifold manifold = shop.collide(floor, wheel, pose, 0.01F);
      ASSERT_EQ(manifold.count, 2);
      EXPECT_LT(length(manifold.normal - Vec3{0, 1, 0}), 1e-6);
      for (const ManifoldPoint& point : std::span(manifold.points).first(2)) {
        EXPECT_LT(length(abs(point.position) - Vec3{0.2F, top, 0.7F}), 1e-6);
        EXPECT_NEAR(point.separation, -0.0005, 1e-6);
      }
    }
  }
}

}  // namespace
}  // namespace topple::specimens
