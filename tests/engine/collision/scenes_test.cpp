// Hulls, cylinders, compounds and meshes, through the whole simulation.
#include <gtest/gtest.h>

#include <algorithm>

#include "engine/scene/builder.h"
#include "engine/simulation.h"
#include "tests/engine/collision/specimen.h"

namespace topple::specimens {
namespace {

const Body fixed_body{.motion = Motion::fixed};

float level(float /*x*/, float /*z*/) { return 0; }

class ShapeScene : public testing::Test {
 protected:
  ShapeScene() { scene.settings.sleep = false; }

  /// One of four floors whose top is y = 0.
  void lay_floor(Kind kind) {
    if (kind == Kind::plane) return;
    scene.ground.reset();
    if (kind == Kind::triangle) builder.add(terrain(40, 0.4F, level), {}, fixed_body);
    if (kind == Kind::box) builder.add(BoxShape{{16, 1, 16}}, {0, -0.5, 0}, fixed_body);
    if (kind == Kind::hull) builder.add(box_hull({16, 1, 16}), {0, -0.5, 0}, fixed_body);
  }

  /// The states of the dynamic bodies.
  std::vector<BodyState> run(int steps) {
    const auto backend = open_cpu_backend(1);
    const auto simulation = backend->load(scene, {});
    for (int i = 0; i < steps; ++i) simulation->step();
    std::vector<BodyState> states = simulation->states();
    states.erase(states.begin(), states.begin() + std::ranges::count(scene.bodies, Motion::fixed, &Body::motion));
    return states;
  }

  Scene scene;
  SceneBuilder builder{scene};
};

class OnEveryFloor : public ShapeScene, public testing::WithParamInterface<Kind> {
 protected:
  OnEveryFloor() { lay_floor(GetParam()); }
};

TEST_P(OnEveryFloor, ACylinderAndABallRollDownASlopeAtTheTextbookRate) {
  const float pull = 9.81F * 0.28F;
  scene.settings.gravity = {pull, -9.81F * 0.96F, 0};
  builder.add(CylinderShape{0.3F, 0.5F}, {-4, 0.3, 1.1}).start.rotation = turn_about({1, 0, 0}, radians(90));
  builder.add(SphereShape{0.3F}, {-4, 0.3, -1.1});
  const std::vector<BodyState> end = run(120);
  EXPECT_NEAR(end[0].velocity.x / (2 * pull * 2 / 3), 1, 0.01);
  EXPECT_NEAR(end[1].velocity.x / (2 * pull * 5 / 7), 1, 0.01);
  EXPECT_NEAR(end[0].position.z, 1.1, 0.01);
  EXPECT_NEAR(end[0].position.y, 0.3, 0.002);
}

TEST_P(OnEveryFloor, ShapesWithNoFrictionSlideWithoutAKick) {
  const std::vector<Shape> shapes{BoxShape{}, box_hull({1, 1, 1}), CylinderShape{}, SphereShape{}, CapsuleShape{}};
  for (int i = 0; i < std::ssize(shapes); ++i) {
    builder.add(shapes[i], {-5, 0.5, 2.0 * i - 5}, {.start = {.velocity = {4, 0, 0.7F}}, .surface = {.friction = 0}});
  }
  for (const BodyState& end : run(120)) {
    EXPECT_LT(length(end.velocity - Vec3{4, 0, 0.7F}), 0.005);
    EXPECT_LT(length(end.angular_velocity), 0.01);
  }
}

TEST_P(OnEveryFloor, ColumnsOfDrumsAndPrismsStand) {
  for (int i = 0; i < 8; ++i) {
    const double lean = 0.01 * (i % 3);
    builder.add(CylinderShape{0.5F, 0.5F}, {lean, 0.25 + 0.5 * i, 0});
    builder.add(prism(7, 0.5F, 0.5F), {2 + lean, 0.25 + 0.5 * i, 0}).start.rotation = turn_about({0, 1, 0}, i & 6);
    builder.add(CylinderShape{0.012F, 0.002F}, {-2, 0.001 + 0.002 * i, lean / 20});
  }
  const std::vector<BodyState> end = run(240);
  for (std::size_t i = 0; i < end.size(); ++i) {
    const Position start = scene.bodies[scene.bodies.size() - end.size() + i].start.position;
    // Soft contacts let a column sink a little: 1% of its height, or a quarter of a coin.
    EXPECT_LT(length(narrow(end[i].position - start)), i % 3 == 2 ? 0.0005 : 0.04) << i;
    EXPECT_LT(length(end[i].velocity), 0.002) << i;
  }
}

TEST_P(OnEveryFloor, TumbledRocksAndStoolsComeToRestAboveIt) {
  Workshop shop;
  const CylinderShape leg{0.05F, 0.4F};
  const CompoundShape stool{{{BoxShape{{0.6F, 0.1F, 0.6F}}, {}},
                             {leg, {{0.2F, -0.25F, 0.2F}}},
                             {leg, {{-0.2F, -0.25F, 0.2F}}},
                             {leg, {{0, -0.25F, -0.2F}}}}};
  for (int i = 0; i < 24; ++i) {
    HullShape rock;
    rock.points.resize(14);
    for (Vec3& point : rock.points) point = shop.direction() * Vec3{0.5F, 0.25F, 0.4F};
    const Position place{1.05 * (i % 2), 0.6 + 0.27 * i, 1.05 * (i / 2 % 2)};
    builder.add(i % 3 == 0 ? Shape{stool} : Shape{rock}, place).start.rotation = shop.rotation();
  }
  for (const BodyState& end : run(480)) {
    EXPECT_GT(end.position.y, 0.04);
    EXPECT_LT(length(end.velocity), 0.01);
  }
}

INSTANTIATE_TEST_SUITE_P(Shapes, OnEveryFloor, testing::Values(Kind::plane, Kind::box, Kind::hull, Kind::triangle),
                         [](const auto& test) { return name_of(test.param); });

TEST_F(ShapeScene, LogsStackedInAGrooveStayThere) {
  for (const double side : {-1.0, 1.0}) builder.add(BoxShape{{1, 1, 3}}, {2 * side, 0.5, 0}, fixed_body);
  for (int row = 0; row < 3; ++row) {
    for (int i = 0; i < 3 - row; ++i) {
      builder.add(CylinderShape{0.5F, 2}, {i - 1 + 0.5 * row, 0.5 + 0.8661 * row, 0.1 * i}).start.rotation =
          turn_about({1, 0, 0}, radians(90));
    }
  }
  const BodyState top = run(240).back();
  EXPECT_LT(length(narrow(top.position) - Vec3{0, 2.232F, 0}), 0.01);
  EXPECT_LT(length(top.velocity), 0.002);
}

TEST_F(ShapeScene, DiscsThatLeanOnOthersStopRocking) {
  for (int i = 0; i < 8; ++i) {
    const CylinderShape disc{0.55F, 0.1F};
    builder.add(disc, {4.0 * i, 0.05, 0});
    builder.add(disc, {4.0 * i + 0.65 + 0.03 * i, 0.3, 0.1}).start.rotation =
        turn_about({0.8F, 0, 0.6F}, 0.2) * turn_about({0, 1, 0}, i);
  }
  for (const BodyState& end : run(600)) EXPECT_LT(length(end.angular_velocity), 0.01);
}

TEST_F(ShapeScene, MarblesThatCrossFourCellsInAStepFollowAValley) {
  const auto valley = [](float x, float /*z*/) { return 0.15F * x * x; };
  scene.ground.reset();
  builder.add(terrain(120, 0.05F, valley), {}, fixed_body);
  for (int i = 0; i < 10; ++i) {
    builder.add(SphereShape{0.02F}, {-1, 0.171, 0.21 * i - 1}, {.start = {.velocity = {12, -3.6F, 0.1F * i}}});
  }
  for (const BodyState& end : run(20)) {
    EXPECT_GT(end.position.x, 1);
    EXPECT_GT(end.position.y, valley(static_cast<float>(end.position.x), 0));
  }
}

TEST_F(ShapeScene, EveryShapeThrownIntoABumpyBowlStaysInItAndSlows) {
  const auto bowl = [](float x, float z) {
    return 0.15F * (x * x + z * z) + 0.1F * static_cast<float>(sin_cos(3 * x).sin * sin_cos(2 * z).cos);
  };
  scene.ground.reset();
  builder.add(terrain(40, 0.3F, bowl), {}, fixed_body);
  const std::vector<Shape> shapes{BoxShape{{0.5F, 0.2F, 0.3F}}, prism(5, 0.3F, 0.3F), CylinderShape{0.2F, 0.3F},
                                  SphereShape{0.05F}, CapsuleShape{0.1F, 0.4F}};
  Workshop shop;
  for (int i = 0; i < 40; ++i) {
    const Body thrown{.start = {.rotation = shop.rotation(), .velocity = {0, -15, 0}},
                      .surface = {.rolling_resistance = 0.005F}};
    builder.add(shapes[i % shapes.size()], {0.7 * (i % 7) - 2, 3, 0.7 * (i / 7 % 7) - 2}, thrown);
  }
  for (const BodyState& end : run(720)) {
    EXPECT_GT(end.position.y, bowl(static_cast<float>(end.position.x), static_cast<float>(end.position.z)));
    EXPECT_LT(length(end.velocity), 0.02);
  }
}

}  // namespace
}  // namespace topple::specimens
