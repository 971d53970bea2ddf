#include "engine/math/symmetric.h"
#include "tests/support/physics_test.h"

namespace topple {
namespace {

TOPPLE_ON_EACH_BACKEND(Flight);
TOPPLE_ON_EACH_BACKEND(Friction);
TOPPLE_ON_EACH_BACKEND(Bounce);

TEST_P(Flight, AFallFollowsGalileoAtAnyGravityAndTimeStep) {
  for (const float gravity : {1.62F, g, 100.0F}) {
    for (const int rate : {10, 60, 500}) {
      restart();
      scene.settings = {{0, -gravity, 0}, 1.0F / static_cast<float>(rate)};
      add(SphereShape{}, {0, 1000, 0});
      run(2 * rate);
      EXPECT_NEAR((1000 - state(0).position.y) / (2 * gravity), 1, 0.003);
      EXPECT_NEAR(state(0).velocity.y / (-2 * gravity), 1, 1e-4);
    }
  }
}

TEST_P(Flight, ATumblingBoxFlipsAndKeepsItsAngularMomentumAndEnergy) {
  for (const float spin : {5.0F, 60.0F}) {
    restart_in_space();
    add(BoxShape{{1, 2, 3}}, {}, {.start = {.angular_velocity = Vec3{0.01F, 1, 0.01F} * spin}, .mass = 12});
    const auto momentum = [&] { return rotate_diagonal(state(0).rotation, {13, 10, 5}) * state(0).angular_velocity; };
    const Vec3 before = momentum();
    const float energy = dot(before, state(0).angular_velocity);
    EXPECT_GT(most_during(600, [&] { return -unrotate(state(0).rotation, state(0).angular_velocity).y; }), 0.95 * spin);
    EXPECT_LT(length(momentum() - before), 1e-3 * length(before));
    EXPECT_NEAR(dot(momentum(), state(0).angular_velocity) / energy, 1, 5e-3);
  }
}

TEST_P(Flight, DampingSlowsABodyExponentially) {
  restart_in_space();
  add(cube(1), {},
      {.start = {.velocity = {3, 0, 0}, .angular_velocity = {0, 2, 0}}, .linear_damping = 0.5F, .angular_damping = 1});
  run(120);
  EXPECT_NEAR(state(0).velocity.x, 3 * std::exp(-1.0), 0.005);
  EXPECT_NEAR(state(0).angular_velocity.y, 2 * std::exp(-2.0), 0.005);
}

TEST_P(Flight, AKinematicBodyKeepsItsVelocityWhateverItMeets) {
  add(cube(1), {0, 0.6, 0},
      {.motion = Motion::kinematic, .start = {.velocity = {1, 0, 0}, .angular_velocity = {0, 0.5F, 0}}});
  add(cube(1), {2, 0.5, 0});
  run(120);
  EXPECT_NEAR(state(0).position.x, 2, 1e-5);
  EXPECT_NEAR(state(0).rotation.v.y, std::sin(0.5), 1e-5);
  EXPECT_GT(distance(state(1).position, state(0).position), 0.99);
}

TEST_P(Friction, ATableSlidesStraightDownASlopeThoughEachFootIsOffCentre) {
  tilt(40);
  CompoundShape table{{{BoxShape{{1, 0.1F, 0.6F}}, {{0, 0.2F, 0}}}}};
  for (const Vec3 foot : {Vec3{0.45F, 0, 0.25F}, {-0.45F, 0, 0.25F}, {0.45F, 0, -0.25F}, {-0.45F, 0, -0.25F}})
    table.parts.push_back({cube(0.1F), {foot}});
  add(table, {0, 0.05, 0}, {.start = {.rotation = turn_about({0, 1, 0}, 0.4F)}});
  run(60);
  const double expected = g * (std::sin(radians(40.0F)) - 0.6 * std::cos(radians(40.0F)));
  EXPECT_NEAR(state(0).velocity.x, expected, 0.005 * expected);
  EXPECT_NEAR(state(0).velocity.z, 0, 0.005 * expected);
}

TEST_P(Friction, ABoxOnThirtyDegreesAcceleratesAtTheTextbookRateAtAnySize) {
  for (const float size : {0.01F, 1.0F, 20.0F}) {
    restart();
    tilt(30);
    scene.ground = Surface{0.3F};
    add(BoxShape{Vec3{1, 0.5F, 1} * size}, {0, size / 4, 0}, {.surface = {0.3F}});
    run(120);
    EXPECT_NEAR(state(0).velocity.x / (2 * g * (0.5 - 0.3 * std::sqrt(0.75))), 1, 0.005) << size;
  }
}

TEST_P(Friction, ABoxHoldsJustBelowTheCriticalSlopeAndSlidesJustAbove) {
  for (const float degrees : {30.0F, 32.0F}) {  // tan 31 degrees is 0.6
    restart();
    tilt(degrees);
    add(BoxShape{{0.4F, 0.1F, 0.4F}}, {0, 0.05, 0});
    run(60);
    const double settled = state(0).position.x;
    run(600);
    EXPECT_EQ(state(0).position.x - settled > 1, degrees > 31);
    EXPECT_EQ(state(0).position.x - settled < 1e-5, degrees < 31);
  }
}

TEST_P(Friction, ASlidingBallEndsUpRollingAtFiveSeventhsOfItsSpeed) {
  add(SphereShape{0.1F}, {0, 0.1, 0}, {.start = {.velocity = {7, 0, 0}}});
  run(120);
  EXPECT_NEAR(state(0).velocity.x, 5, 0.005);
  EXPECT_NEAR(state(0).angular_velocity.z, -50, 0.1);
}

TEST_P(Friction, AHoopOfManyBoxesRollsAtTheTextbookRate) {
  tilt(15);
  CompoundShape hoop;
  for (int i = 0; i < 128; ++i) {
    const Quat turn = turn_about({0, 0, 1}, radians(360.0 * i / 128));
    hoop.parts.push_back({BoxShape{{0.0245F, 0.01F, 0.3F}}, {rotate(turn, {0, -0.495F, 0}), turn}});
  }
  add(hoop, {0, 0.5, 0});
  run(120);
  EXPECT_NEAR(state(0).velocity.x / (2 * scene.settings.gravity.x / (1 + square(0.99))), 1, 0.05);
}

TEST_P(Friction, RollingResistanceSlowsABallAtTheTextbookRate) {
  add(SphereShape{0.1F}, {0, 0.1, 0},
      {.start = {.velocity = {2, 0, 0}, .angular_velocity = {0, 0, -20}}, .surface = {.rolling_resistance = 0.005F}});
  run(120);
  EXPECT_NEAR(state(0).velocity.x, 2 - 2 * (5.0 / 7) * g * 0.005 / 0.1, 0.01);
}

TEST_P(Friction, ASpinningBoxComesToRest) {
  add(cube(1), {0, 0.5, 0}, {.start = {.angular_velocity = {0, 5, 0}}});
  run(60);
  EXPECT_LT(length(state(0).angular_velocity), 1e-4);
}

TEST_P(Friction, AStackRidesAPlatformWithoutSlipping) {
  scene.ground.reset();
  const BodyState push{.velocity = {0.5F, 0, 0}};
  add(BoxShape{{4, 0.2F, 4}}, {0, -0.1, 0}, {.motion = Motion::kinematic, .start = push});
  for (int i = 0; i < 4; ++i) add(cube(0.2F), {0, 0.1 + 0.2 * i, 0}, {.start = push});
  run(1800);
  EXPECT_NEAR(state(4).position.x, state(0).position.x, 1e-4);
}

TEST_P(Bounce, ABallReboundsToTheSquareOfItsRestitutionAtAnyScale) {
  for (const float size : {0.008F, 0.5F}) {
    for (const float restitution : {0.0F, 0.5F, 0.8F, 1.0F}) {
      restart();
      const float height = 40 * size;
      add(SphereShape{size}, {0, height + size, 0}, {.surface = {.restitution = restitution}});
      const int fall = static_cast<int>(60 * std::sqrt(2 * height / g)) + 2;
      run(fall);
      const double top = most_during(fall, [&] { return state(0).position.y - size; });
      EXPECT_NEAR(top / height, square(restitution), 0.01) << size << " " << restitution;
    }
  }
}

TEST_P(Bounce, ABouncyBallComesToRest) {
  scene.settings.sleep = true;
  add(SphereShape{0.1F}, {0, 1, 0}, {.surface = {.restitution = 0.8F}});
  run(420);
  EXPECT_TRUE(state(0).asleep);
  EXPECT_NEAR(state(0).position.y, 0.1, 2e-4);
}

TEST_P(Bounce, ABoxThatLandsFlatBouncesFlat) {
  add(cube(1), {0, 5.5, 0}, {.surface = {.restitution = 0.5F}});
  run(65);
  EXPECT_NEAR(most_during(60, [&] { return state(0).position.y - 0.5; }), 1.25, 0.02);
  EXPECT_LT(length(state(0).angular_velocity), 0.01);
}

TEST_P(Bounce, AHeadOnCollisionMatchesTheTextbookForAnyMasses) {
  for (const float mass : {0.01F, 3.0F, 1000.0F}) {
    restart_in_space();
    add(SphereShape{}, {-2, 0, 0}, {.start = {.velocity = {4, 0, 0}}, .mass = 1, .surface = {.restitution = 1}});
    add(SphereShape{}, {0.03, 0, 0}, {.mass = mass});
    run(60);
    EXPECT_NEAR(state(0).velocity.x, 4 * (1 - mass) / (1 + mass), 1e-3);
    EXPECT_NEAR(state(0).velocity.x + mass * state(1).velocity.x, 4, 1e-3);
  }
}

TEST_P(Bounce, AnImpactPassesThroughARowOfTouchingBalls) {
  restart_in_space();
  for (int i = 0; i < 8; ++i) add(SphereShape{}, {i == 0 ? -1.0 : i, 0, 0}, {.surface = {.restitution = 1}});
  scene.bodies[0].start.velocity.x = 2;
  run(60);
  for (int i = 0; i < 8; ++i) EXPECT_NEAR(state(i).velocity.x, i == 7 ? 2 : 0, 1e-3) << i;
}

TEST_P(Bounce, ARowOfDullBallsEndsAsItsImpactsOneByOneWouldLeaveIt) {
  for (const float restitution : {0.1F, 0.2F, 0.5F, 0.7F}) {
    for (const int balls : {2, 3, 4, 6, 10}) {
      restart_in_space();
      for (int i = 0; i < balls; ++i)
        add(SphereShape{}, {i == 0 ? -1.0 : i, 0, 0}, {.surface = {.restitution = restitution}});
      scene.bodies[0].start.velocity.x = 4;
      std::vector<double> speeds(balls);
      speeds[0] = 4;
      for (int turn = 0; turn < 1000 * balls; ++turn) {
        const int i = turn % (balls - 1);
        const double passed = std::max(speeds[i] - speeds[i + 1], 0.0) * (1 + restitution) / 2;
        speeds[i] -= passed;
        speeds[i + 1] += passed;
      }
      run(60);
      for (int i = 0; i < balls; ++i)
        EXPECT_NEAR(state(i).velocity.x, speeds[i], 0.04) << i << " of " << balls << " at " << restitution;
    }
  }
}

TEST_P(Bounce, AGasOfElasticBallsKeepsItsEnergy) {
  restart_in_space();
  const Surface elastic{0, 1};
  for (int axis = 0; axis < 3; ++axis) {
    for (const float side : {-1.0F, 1.0F})
      add(cube(4), widen(unit_axis(axis) * (4 * side)), {.motion = Motion::fixed, .surface = elastic});
  }
  for (int i = 0; i < 27; ++i) {
    const Vec3 cell =
        narrow(Position{i % 3 - 1.0, std::floor(i / 3.0) - 3 * std::floor(i / 9.0) - 1, std::floor(i / 9.0) - 1});
    add(SphereShape{0.2F}, widen(cell),
        {.start = {.velocity = Vec3{cell.y + 0.3F, cell.z - 0.1F, cell.x + 0.7F} * 3}, .surface = elastic});
  }
  const auto energy = [&] {
    double sum = 0;
    for (const BodyState& body : world().states()) sum += length_squared(body.velocity);
    return sum;
  };
  const double before = energy();
  run(600);
  EXPECT_NEAR(energy() / before, 1, 0.02);
}

}  // namespace
}  // namespace topple
