#include <gmock/gmock.h>

#include "engine/error.h"
#include "tests/support/physics_test.h"

namespace topple {
namespace {

TOPPLE_ON_EACH_BACKEND(HardStarts);

TEST_P(HardStarts, OverlappingBodiesPartWithoutGainingSpeedAtAnyScale) {
  for (const float size : {0.01F, 1.0F, 50.0F}) {
    for (const double offset : {0.0, 0.2}) {
      restart_in_space();
      add(SphereShape{size}, {});
      add(SphereShape{size}, {offset * size, 0, 0});
      EXPECT_LT(most_during(120, [&] { return top_speed(); }), 0.01 * size);
      EXPECT_NEAR(distance(state(0).position, state(1).position) / size, 2, 0.05);
    }
  }
}

TEST_P(HardStarts, ABoxSunkInTheGroundRisesToItAndNoFurther) {
  add(cube(1), {0, -0.3, 0});
  EXPECT_LT(most_during(120, [&] { return state(0).position.y; }), 0.505);
  EXPECT_NEAR(state(0).position.y, 0.5, 0.001);
}

TEST_P(HardStarts, ACrowdAtOnePointSpreadsIntoAHeap) {
  for (int i = 0; i < 100; ++i) add(cube(1), {0, 1, 0});
  EXPECT_LT(most_during(420, [&] { return top_speed(); }), 15);
  EXPECT_LT(drift(), 15);
  const std::vector<BodyState> states = world().states();
  for (int i = 0; i < 100; ++i) {
    for (int j = 0; j < i; ++j) EXPECT_GT(distance(states[i].position, states[j].position), 0.9);
  }
}

TEST_P(HardStarts, FiveThousandBodiesAtOnePointAreRefusedByName) {
  for (int i = 0; i < 5000; ++i) add(cube(1), {0, 5, 0});
  EXPECT_THAT([&] { run(1); }, testing::ThrowsMessage<InputError>(testing::HasSubstr("too many bodies overlap")));
  EXPECT_EQ(world().stats().steps, 0);
  EXPECT_EQ(state(17).position, (Position{0, 5, 0}));
  for (int i = 1; i < 5000; ++i) world().set_body(i, {.start = {.parked = true}});
  run(1);
  EXPECT_LT(state(0).position.y, 5);
}

TEST_P(HardStarts, ABodyThatFallsOffTheWorldIsParkedAndReported) {
  scene.ground.reset();
  add(BoxShape{{2, 1, 2}}, {0, -0.5, 0}, static_body);
  add(cube(1), {0, 0.5, 0});
  add(cube(1), {5, 0.5, 0});
  run(3000);
  EXPECT_TRUE(state(2).parked);
  EXPECT_EQ(world().stats().parked_bodies, 1);
  EXPECT_NEAR(state(1).position.y, 0.5, 1e-3);
}

TEST_P(HardStarts, ABodyThatIsNotFiniteIsParkedAndHarmsNoOther) {
  for (const float poison : {std::nanf(""), 3e38F}) {
    restart();
    add(cube(1), {0, 0.5, 0});
    add(cube(1), {0, 1.5, 0}, {.start = {.velocity = {0, -poison, 0}}});
    scene.joints.push_back({.a = 0, .b = 1, .anchor = {0, 1, 0}});
    run(30);
    EXPECT_TRUE(state(1).parked);
    EXPECT_EQ(world().stats().parked_bodies, 1);
    EXPECT_LT(distance(state(0).position, {0, 0.5, 0}), 1e-3);
  }
}

TEST_P(HardStarts, AnEmptyWorldSteps) {
  run(3);
  EXPECT_EQ(world().stats().steps, 3);
  EXPECT_TRUE(world().states().empty());
}

}  // namespace
}  // namespace topple
