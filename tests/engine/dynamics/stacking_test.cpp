#include "engine/scene/library.h"
#include "tests/support/physics_test.h"

namespace topple {
namespace {

TOPPLE_ON_EACH_BACKEND(Stacking);
TOPPLE_ON_EACH_BACKEND(Effort);

TEST_P(Stacking, APyramidStandsAtFourSubsteps) {
  scene = make_built_in("pyramid:20");
  scene.settings.substeps = 4;
  run(600);
  EXPECT_LT(drift(), 0.035);
  EXPECT_LT(top_speed(), 1e-3);
}

TEST_P(Stacking, SlenderTowersStandAtAnyScaleGravityAndTimeStep) {
  struct Case {
    float side, gravity, dt;
    int levels;
  };
  for (const Case& c :
       {Case{1, g, 1.0F / 60, 50}, Case{0.02F, g, 1.0F / 60, 30}, Case{10, g, 1.0F / 60, 30},
        Case{0.3F, 50, 1.0F / 60, 30}, Case{0.3F, g, 1.0F / 20, 30}, Case{0.3F, 1.62F, 1.0F / 240, 30}}) {
    restart();
    scene.settings = {.gravity = {0, -c.gravity, 0}, .dt = c.dt, .sleep = false};
    for (int i = 0; i < c.levels; ++i)
      add(cube(c.side), Position{0.01 * (i % 3), 0.5 + i, 0.007 * (i % 2)} * double{c.side});
    run(static_cast<int>(20 / c.dt));
    const float height = c.side * static_cast<float>(c.levels);
    EXPECT_LT(drift(), height / 100) << c.side << " m at " << c.gravity << ", dt " << c.dt;
    EXPECT_LT(top_speed(), height / 1000) << c.side << " m at " << c.gravity << ", dt " << c.dt;
  }
}

TEST_P(Stacking, ToyPlanksStandStill) {
  scene = make_built_in("planks:50");
  run(600);
  EXPECT_LT(drift(), 0.003);
  EXPECT_LT(top_speed(), 1e-4);
}

TEST_P(Stacking, LightBoxesBearAHeavyOne) {
  for (const char* name : {"heavy:10", "heavy:1000", "heavy:10000"}) {
    restart();
    scene = make_built_in(name);
    run(600);
    EXPECT_NEAR(state(2).position.y, 2.49, 0.011) << name;
    EXPECT_LT(top_speed(), 0.01) << name;
  }
}

TEST_P(Stacking, AHeavyBoxDroppedOnLightOnesDoesNotCrushThem) {
  add(cube(1), {0, 0.5, 0});
  add(cube(1), {0, 1.5, 0});
  add(cube(1), {0.01, 3.5, 0.01}, {.density = 1e6F});
  EXPECT_LT(most_during(180, [&] { return 2.5 - state(2).position.y; }), 0.08);
  EXPECT_NEAR(state(2).position.y, 2.49, 0.011);
}

TEST_P(Stacking, AnOverhangTipsExactlyWhenItsCentreIsPastTheEdge) {
  for (const double offset : {0.49, 0.51}) {
    restart();
    add(cube(1), {0, 0.5, 0}, static_body);
    add(BoxShape{{1, 0.1F, 0.5F}}, {offset, 1.05, 0});
    run(300);
    EXPECT_EQ(state(1).position.y < 0.9, offset > 0.5);
  }
}

TEST_P(Stacking, ToyPlanksStandKilometresFromTheOrigin) {
  scene = make_built_in("planks:10");
  for (Body& body : scene.bodies) body.start.position += {5000, 0, -5000};
  run(300);
  EXPECT_LT(drift(), 0.001);
}

TEST_P(Stacking, ARowOfRealDominoesAllFall) {
  scene.settings.sleep = true;
  for (int i = 0; i < 40; ++i) add(BoxShape{{0.008F, 0.048F, 0.024F}}, {0.03 * i, 0.024, 0}, {.surface = {0.3F}});
  scene.bodies[0].start = {{0.005, 0.0243, 0}, turn_about({0, 0, 1}, radians(-12))};
  run(300);
  for (const BodyState& domino : world().states()) EXPECT_LT(rotate(domino.rotation, {0, 1, 0}).y, 0.4);
}

TEST_P(Stacking, ATrayBearsMoreBoxesThanThereAreColours) {
  add(BoxShape{{4, 0.2F, 4}}, {0, 1.1, 0});
  for (const double x : {-1.3, 1.3}) add(BoxShape{{1, 1, 3}}, {x, 0.5, 0});
  for (int x = -7; x < 8; ++x) {
    for (int z = -7; z < 8; ++z) add(cube(0.2F), {0.25 * x, 1.3, 0.25 * z});
  }
  run(240);
  EXPECT_LT(drift(), 0.005);
  EXPECT_LT(top_speed(), 1e-3);
}

TEST_P(Effort, AnEasySceneTakesFourSubsteps) {
  scene = make_built_in("pyramids:2");
  run(30);
  EXPECT_EQ(world().stats().substeps, 4);
}

TEST_P(Effort, AHardIslandLeavesTheOthersAsTheyWere) {
  scene = make_built_in("pyramid:6");
  run(120);
  const std::vector<BodyState> alone = world().states();
  simulation.reset();
  for (const double y : {0.5, 1.5}) add(cube(1), {0, y, 10}, {.density = y > 1 ? 1e6F : 1000});
  run(120);
  EXPECT_GT(world().stats().substeps, 8);
  for (int i = 0; i < std::ssize(alone); ++i) EXPECT_EQ(state(i), alone[i]);
}

TEST_P(Effort, ItFallsAgainWhenTheLoadGoes) {
  scene = make_built_in("heavy:1000");
  run(60);
  EXPECT_EQ(world().stats().substeps, 32);
  world().set_body(2, {.start = {.parked = true}});
  run(120);
  EXPECT_EQ(world().stats().substeps, 4);
}

}  // namespace
}  // namespace topple
