#include "engine/scene/library.h"
#include "tests/support/physics_test.h"

namespace topple {
namespace {

TOPPLE_ON_EACH_BACKEND(Sleep);

/// Three boxes in a stack, and one apart.
Scene sleepy_scene() {
  Scene scene;
  SceneBuilder builder(scene);
  for (const Position at : {Position{0, 0.5, 0}, Position{0, 1.5, 0}, Position{0, 2.5, 0}, Position{9, 0.5, 0}})
    builder.add(cube(1), at);
  return scene;
}

TEST_P(Sleep, AStillWorldSleepsAndStopsChanging) {
  scene = sleepy_scene();
  run(120);
  EXPECT_EQ(world().stats().awake_bodies, 0);
  const std::uint64_t hash = world().hash();
  run(100);
  EXPECT_EQ(world().hash(), hash);
  EXPECT_EQ(world().stats().steps, 220);
}

TEST_P(Sleep, ATouchWakesTheWholeIslandAndNoOther) {
  scene = sleepy_scene();
  run(120);
  add(SphereShape{}, {0, 4, 0});
  world().extend(scene);
  run(22);
  EXPECT_FALSE(state(0).asleep);
  EXPECT_TRUE(state(3).asleep);
  EXPECT_NEAR(state(4).position.y, 3.5, 0.02);
}

TEST_P(Sleep, ASleeperFallsWhenItsSupportIsTakenAway) {
  scene = sleepy_scene();
  run(120);
  world().set_body(0, {.start = {.parked = true}});
  run(120);
  EXPECT_NEAR(state(1).position.y, 0.5, 0.01);
}

TEST_P(Sleep, ASleeperFallsWhenItsSupportIsKnockedAway) {
  scene.settings.sleep = true;
  for (const double y : {1.5, 0.5}) add(cube(1), {0, y, 0}, {.surface = {0}});
  add(SphereShape{0.3F}, {-100, 0.5, 0},
      {.motion = Motion::kinematic, .start = {.velocity = {20, 0, 0}}, .surface = {0}});
  run(240);
  EXPECT_TRUE(state(0).asleep);
  run(240);
  EXPECT_NEAR(state(0).position.y, 0.5, 0.01);
}

TEST_P(Sleep, NewGravityWakesEverything) {
  scene = sleepy_scene();
  run(120);
  world().set_settings({.gravity = {0, 1, 0}});
  run(60);
  EXPECT_NEAR(state(3).position.y, 1, 0.01);
}

TEST_P(Sleep, ASleeperSlidesOnceItsFrictionIsLowered) {
  scene.settings.sleep = true;
  tilt(10);
  add(cube(1), {0, 0.5, 0});
  run(120);
  ASSERT_TRUE(state(0).asleep);
  world().set_body(0, {.start = state(0), .surface = {0}});
  run(60);
  EXPECT_NEAR(state(0).velocity.x, scene.settings.gravity.x, 0.01);
}

TEST_P(Sleep, ADominoThatIsBarelyPastItsBalanceStillFalls) {
  for (const float size : {0.048F, 1.0F, 20.0F}) {
    restart();
    scene.settings.sleep = true;
    const Quat lean = turn_about({0, 0, -1}, std::atan(1.0 / 6) + 2e-4);
    add(BoxShape{Vec3{1.0F / 6, 1, 0.5F} * size}, widen(rotate(lean, Vec3{-1.0F / 12, 0.5F, 0} * size)))
        .start.rotation = lean;
    run(1200);
    EXPECT_NEAR(state(0).position.y, size / 12, size / 100) << size;
  }
}

TEST_P(Sleep, ASlowDriftInSpaceGoesOn) {
  restart_in_space();
  scene.settings.sleep = true;
  add(cube(1), {}, {.start = {.velocity = {1e-3F, 0, 0}}});
  run(600);
  EXPECT_NEAR(state(0).position.x, 0.01, 1e-6);
}

TEST_P(Sleep, AHeapOfEveryPrimitiveFallsAsleep) {
  scene = make_built_in("mixed:2");
  scene.settings.sleep = true;
  for (Body& body : scene.bodies) body.surface.rolling_resistance = 0.01F;
  run(1200);
  EXPECT_EQ(world().stats().awake_bodies, 0);
}

}  // namespace
}  // namespace topple
