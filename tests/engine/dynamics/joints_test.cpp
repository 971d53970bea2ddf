#include "engine/math/symmetric.h"
#include "tests/support/physics_test.h"

namespace topple {
namespace {

TOPPLE_ON_EACH_BACKEND(Joints);

float turn_about_z(const BodyState& body) { return 2 * std::atan2(body.rotation.v.z, body.rotation.w); }

TEST_P(Joints, APendulumKeepsTimeAndEnergyAtAnyLengthAndSwing) {
  for (const JointType type : {JointType::ball, JointType::hinge, JointType::distance}) {
    for (const double arm : {0.1, 1.0, 10.0}) {
      for (const double swing : {radians(10), radians(90)}) {
        restart();
        scene.ground.reset();
        const Position bob = Position{std::sin(swing), -std::cos(swing), 0} * arm;
        add(SphereShape{static_cast<float>(arm / 50)}, bob);
        const bool rod = type == JointType::distance;
        scene.joints.push_back({.type = type, .anchor = rod ? bob : Position{}, .anchor_b = Position{}});
        // The exact period, by the arithmetic-geometric mean.
        double mean = 1;
        for (double other = std::cos(swing / 2); mean - other > 1e-12;)
          other = std::sqrt(std::exchange(mean, (mean + other) / 2) * other);
        const double period = 2 * pi * std::sqrt(arm / g) / mean;

        std::vector<double> crossings;
        double top_speed = 0;
        for (int step = 0; crossings.size() < 6 && step < 6000; ++step) {
          const double before = state(0).position.x;
          run(1);
          const BodyState now = state(0);
          if (before > 0 && now.position.x <= 0) crossings.push_back((step + before / (before - now.position.x)) / 60);
          top_speed = std::sqrt(length_squared(now.velocity) + 2 * g * (now.position.y + arm));
        }
        SCOPED_TRACE(testing::Message() << "type " << static_cast<int>(type) << ", " << arm << " m, " << swing
                                        << " rad");
        EXPECT_NEAR((crossings.back() - crossings.front()) / 5 / period, 1, 0.003);
        EXPECT_NEAR(top_speed / std::sqrt(2 * g * arm * (1 - std::cos(swing))), 1, 0.01);
      }
    }
  }
}

TEST_P(Joints, AChainHoldsAWreckingBall) {
  for (const float mass : {20.0F, 200.0F, 1000.0F}) {
    restart();
    for (int i = 0; i <= 20; ++i) {
      add(i < 20 ? Shape{BoxShape{{0.1F, 0.5F, 0.1F}}} : SphereShape{}, {0, i < 20 ? 19.75 - 0.5 * i : 9.5, 0},
          {.mass = i < 20 ? 1 : mass});
      scene.joints.push_back({.a = i, .b = i - 1, .anchor = {0, 20 - 0.5 * i, 0}});
    }
    EXPECT_LT(most_during(300, [&] { return std::abs(9.5 - state(20).position.y); }), mass > 200 ? 0.1 : 0.05) << mass;
  }
}

TEST_P(Joints, ASpringSwingsAtItsTextbookFrequencyAndKeepsItsAmplitude) {
  restart_in_space();
  add(SphereShape{0.1F}, {1.5, 0, 0}, {.mass = 2});
  scene.joints.push_back({.type = JointType::distance,
                          .anchor = {1.5, 0, 0},
                          .anchor_b = Position{},
                          .spring = JointSpring{2 * square(2 * pi), 0, 1}});
  run(600);
  EXPECT_NEAR(state(0).position.x, 1.5, 0.005);
  run(15);
  EXPECT_NEAR(state(0).position.x, 1, 0.015);
}

TEST_P(Joints, ADampedOrVeryStiffSpringSettlesWhereHookeSays) {
  for (const float stiffness : {100.0F, 1e8F}) {
    restart();
    add(cube(0.2F), {0, 2, 0}, {.mass = 1});
    scene.joints.push_back(
        {.type = JointType::slider, .anchor = {0, 2, 0}, .axis = {0, 1, 0}, .spring = JointSpring{stiffness, 10}});
    run(240);
    EXPECT_NEAR(state(0).position.y, 2 - g / stiffness, 1e-4);
  }
}

TEST_P(Joints, ARopeIsSlackUntilItIsTaut) {
  add(SphereShape{0.1F}, {0, 9, 0});
  scene.joints.push_back(
      {.type = JointType::distance, .anchor = {0, 9, 0}, .anchor_b = Position{0, 10, 0}, .limits = JointLimits{0, 4}});
  run(30);
  EXPECT_NEAR(state(0).velocity.y, -g / 2, 1e-3);
  EXPECT_LT(most_during(90, [&] { return 6 - state(0).position.y; }), 0.002);
  EXPECT_NEAR(state(0).position.y, 6, 0.002);
}

TEST_P(Joints, ASliderRunsDownItsAxisAndStopsAtItsLimit) {
  const Vec3 axis = normalise(Vec3{-3, -4, 0});
  add(BoxShape{{1, 0.2F, 0.5F}}, {0, 10, 0});
  scene.joints.push_back(
      {.type = JointType::slider, .anchor = {1, 10, 0.5}, .axis = axis, .limits = JointLimits{-1, 3}});
  run(30);
  EXPECT_LT(length(state(0).velocity - axis * (0.8F * g / 2)), 0.005);
  run(120);
  EXPECT_LT(distance(state(0).position, Position{0, 10, 0} + widen(axis * 3)), 0.005);
  EXPECT_LT(length(state(0).rotation.v), 0.002);
}

TEST_P(Joints, AHingedFlapFallsToItsLimit) {
  add(BoxShape{{2, 0.1F, 1}}, {1, 5, 0});
  scene.joints.push_back({.type = JointType::hinge, .anchor = {0, 5, 0}, .limits = JointLimits{-0.6F, 0.2F}});
  EXPECT_LT(most_during(120, [&] { return -turn_about_z(state(0)); }), 0.605);
  EXPECT_NEAR(turn_about_z(state(0)), -0.6, 0.003);
}

TEST_P(Joints, AMotorSpinsAWheelUpAtItsTorqueAndCountsWholeTurnsToALimit) {
  restart_in_space();
  add(cube(1), {}, {.mass = 6});  // a moment of inertia of 1
  scene.joints.push_back({.type = JointType::hinge, .limits = JointLimits{0, 20}, .motor = JointMotor{5, 2}});
  run(60);
  EXPECT_NEAR(state(0).angular_velocity.z, 2, 0.01);
  run(120);
  EXPECT_NEAR(state(0).angular_velocity.z, 5, 1e-3);
  run(240);
  EXPECT_NEAR(std::sin(turn_about_z(state(0))), std::sin(20.0), 0.003);
  EXPECT_NEAR(state(0).angular_velocity.z, 0, 1e-3);
}

TEST_P(Joints, AGluedBeamHoldsStraight) {
  for (int i = 0; i < 8; ++i) {
    add(BoxShape{{0.4F, 0.2F, 0.2F}}, {0.2 + 0.4 * i, 3, 0});
    scene.joints.push_back({.type = JointType::fixed, .a = i, .b = i - 1, .anchor = {0.4 * i, 3, 0}});
  }
  run(600);
  EXPECT_LT(drift(), 0.064);
}

TEST_P(Joints, GlueBreaksJustAboveItsStrength) {
  for (const float strength : {0.9F * 10 * g, 1.1F * 10 * g}) {
    restart();
    add(cube(0.2F), {0, 2, 0}, {.mass = 10});
    scene.joints.push_back({.type = JointType::fixed, .anchor = {0, 2.1, 0}, .break_force = strength});
    run(90);
    EXPECT_EQ(world().broken_joints()[0], strength < 10 * g);
    EXPECT_EQ(world().stats().broken_joints, strength < 10 * g ? 1 : 0);
    EXPECT_NEAR(state(0).position.y, strength < 10 * g ? 0.1 : 2, 0.001);
  }
}

TEST_P(Joints, JointedBodiesCollideOnlyOnceTheJointIsGone) {
  add(cube(1), {0, 0.5, 0});
  add(cube(1), {0.5, 0.5, 0});
  scene.joints.push_back({.type = JointType::slider, .a = 0, .b = 1, .axis = {1, 0, 0}});
  run(60);
  EXPECT_LT(drift(), 1e-3);
  world().enable_joints(std::array{0}, false);
  run(120);
  EXPECT_GT(distance(state(0).position, state(1).position), 0.98);
}

TEST_P(Joints, ATumblingAssemblyKeepsBothItsMomenta) {
  restart_in_space();
  add(cube(1), {-1, 0, 0}, {.start = {.velocity = {1, 2, 0}, .angular_velocity = {1, 0, 3}}, .mass = 6});
  add(cube(1), {1, 0, 0}, {.start = {.velocity = {0, -1, 1}}, .mass = 6});
  scene.joints.push_back({.type = JointType::hinge, .a = 0, .b = 1, .axis = {0, 1, 0}});
  const auto momenta = [&] {
    std::array<Vec3, 2> sums{};
    for (const BodyState& body : world().states()) {
      sums[0] += body.velocity * 6;
      sums[1] += cross(narrow(body.position), body.velocity * 6) + body.angular_velocity;
    }
    return sums;
  };
  const auto before = momenta();
  run(300);
  EXPECT_LT(length(momenta()[0] - before[0]), 2e-4 * length(before[0]));
  EXPECT_LT(length(momenta()[1] - before[1]), 0.002 * length(before[1]));
}

TEST_P(Joints, AHubHoldsMoreJointsThanThereAreColours) {
  add(cube(1), {0, 10, 0});
  scene.joints.push_back({.type = JointType::fixed, .anchor = {0, 10, 0}});
  for (int i = 1; i <= 80; ++i) {
    const Position top{0.1 * (i % 9) - 0.4, 9.5, 0.1 * std::floor(i / 9.0) - 0.4};
    add(SphereShape{0.04F}, top - Position{0, 1, 0});
    scene.joints.push_back({.a = i, .b = 0, .anchor = top});
  }
  run(120);
  EXPECT_LT(drift(), 0.002);
}

TEST_P(Joints, ABodyFollowsTheKinematicOneThatItHangsFrom) {
  scene.settings.sleep = true;
  add(cube(1), {0, 5, 0},
      {.motion = Motion::kinematic, .start = {.velocity = {1e-3F, 0, 0}, .angular_velocity = {0, 1, 0}}});
  add(cube(0.5F), {2, 5, 0});
  scene.joints.push_back({.type = JointType::fixed, .a = 1, .b = 0, .anchor = {1.75, 5, 0}});
  run(180);
  EXPECT_LT(distance(state(1).position, {2 * std::cos(3.0) + 3e-3, 5, -2 * std::sin(3.0)}), 0.005);
}

}  // namespace
}  // namespace topple
