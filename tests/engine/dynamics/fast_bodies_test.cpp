#include <random>

#include "engine/scene/library.h"
#include "tests/support/physics_test.h"

namespace topple {
namespace {

TOPPLE_ON_EACH_BACKEND(FastBodies);
TOPPLE_ON_EACH_BACKEND(Seams);

const std::vector<Shape> bullets{SphereShape{0.02F}, cube(0.04F), CapsuleShape{0.02F, 0.04F},
                                 CylinderShape{0.02F, 0.04F}};
const BoxShape thin_wall{{0.02F, 40, 40}};

TEST_P(FastBodies, NoBulletPassesAThinWallAtAnySpeedOrAngle) {
  const MeshShape sheet{{{0, -20, -20}, {0, 20, -20}, {0, 20, 20}, {0, -20, 20}}, {{0, 1, 2}, {0, 2, 3}}};
  for (const Shape& wall : {Shape{thin_wall}, Shape{sheet}}) {
    for (const Shape& bullet : bullets) {
      for (const Vec3 velocity : {Vec3{30, 0, 0}, Vec3{300, 40, -25}, Vec3{3000, 0, 100}}) {
        restart_in_space();
        add(bullet, {-7, 0.3, 0},
            {.start = {.rotation = turn_about(normalise(Vec3{1, 2, 3}), 1), .velocity = velocity}});
        add(wall, {}, static_body);
        const auto depth = [&] {
          const Vec3 at = narrow(state(0).position);
          return max(abs(at.y), abs(at.z)) < 20 ? at.x : -1;
        };
        const double furthest = most_during(20, depth);
        EXPECT_LT(furthest, 0) << "wall " << wall.index() << ", bullet " << bullet.index() << " at " << velocity.x;
        EXPECT_LT(state(0).velocity.x, 0.3 * velocity.x);
      }
    }
  }
}

TEST_P(FastBodies, NoMarblePassesThroughBumpyTerrain) {
  scene = make_built_in("terrain:24");
  scene.ground.reset();
  scene.bodies.resize(1);
  builder = std::make_unique<SceneBuilder>(scene);
  std::mt19937 random(3);
  std::uniform_real_distribution<float> unit(-1, 1);
  for (int i = 0; i < 400; ++i) {
    const Vec3 velocity = Vec3{unit(random), -1, unit(random)} * (80 + 60 * unit(random));
    add(bullets[i % 4], widen({4 * unit(random), 8 + unit(random), 4 * unit(random)}),
        {.start = {.velocity = velocity}});
  }
  run(12);
  const std::vector<BodyState> end = world().states();
  for (int i = 1; i <= 400; ++i) {
    const std::optional<RayHit> above = world().cast_ray({narrow(end[i].position), {0, 1, 0}});
    // What has flown over the edge cannot come back beneath it.
    EXPECT_FALSE(above && above->body == 0) << i;
  }
}

TEST_P(FastBodies, TwoBulletsMeetHeadOn) {
  restart_in_space();
  for (const float side : {-1.0F, 1.0F})
    add(SphereShape{0.02F}, {7.0 * side, 0, 0}, {.start = {.velocity = {-300 * side, 0, 0}}});
  run(10);
  EXPECT_NEAR(state(1).position.x - state(0).position.x, 0.04, 1e-3);
  EXPECT_LT(top_speed(), 0.01);
}

TEST_P(FastBodies, AFastWallSweepsUpAStillBall) {
  restart_in_space();
  add(SphereShape{0.02F}, {});
  add(thin_wall, {-7, 0, 0}, {.motion = Motion::kinematic, .start = {.velocity = {200, 0, 0}}});
  run(10);
  EXPECT_NEAR(state(0).position.x - state(1).position.x, 0.03, 0.005);
}

TEST_P(FastBodies, ABulletGivesItsMomentumToALoosePlate) {
  restart_in_space();
  add(SphereShape{0.02F}, {-7, 0, 0}, {.start = {.velocity = {300, 0, 0}}, .mass = 0.1F});
  add(BoxShape{{0.02F, 1, 1}}, {}, {.mass = 9.9F});
  run(10);
  EXPECT_NEAR(state(0).velocity.x, 3, 0.01);
  EXPECT_NEAR(state(1).velocity.x, 3, 0.01);
}

TEST_P(FastBodies, AStruckBallIsNotKnockedThroughAWall) {
  restart_in_space();
  add(SphereShape{0.05F}, {-7, 0, 0}, {.start = {.velocity = {300, 0, 0}}, .surface = {.restitution = 1}});
  add(SphereShape{0.05F}, {-1, 0, 0});
  add(thin_wall, {}, static_body);
  EXPECT_LT(most_during(20, [&] { return state(1).position.x; }), 0);
}

TEST_P(FastBodies, ABouncyBulletStaysBetweenTwoThinWalls) {
  restart_in_space();
  add(SphereShape{0.02F}, {}, {.start = {.velocity = {250, 0, 0}}, .surface = {.restitution = 1}});
  for (const double x : {-0.7, 0.7}) add(thin_wall, {x, 0, 0}, static_body);
  EXPECT_LT(most_during(60, [&] { return std::abs(state(0).position.x); }), 0.7);
  EXPECT_NEAR(length(state(0).velocity), 250, 0.1);
}

TEST_P(FastBodies, ANearMissTouchesNothing) {
  for (const Shape& target : {Shape{cube(1)}, Shape{SphereShape{}}, Shape{CylinderShape{}}}) {
    for (const Shape& bullet : {bullets[0], bullets[1]}) {
      for (const float speed : {3.0F, 20.0F, 300.0F}) {
        restart_in_space();
        add(bullet, {-1.3, 0, 0.522}, {.start = {.velocity = {speed, 0, 0}}});
        add(target, {});
        run(60);
        EXPECT_LT(length(state(0).velocity - Vec3{speed, 0, 0}), 1e-4 * speed)
            << target.index() << " " << bullet.index() << " " << speed;
      }
    }
  }
}

TEST_P(FastBodies, ALongDropDoesNotSink) {
  for (const Shape& shape : {Shape{cube(0.2F)}, Shape{SphereShape{0.1F}}, Shape{CylinderShape{0.1F, 0.2F}}}) {
    restart();
    add(shape, {0, 100, 0});
    EXPECT_NEAR(most_during(360, [&] { return -state(0).position.y; }), -0.1, 0.002);
  }
}

TEST_P(FastBodies, ASpinningBladeHitsABall) {
  restart_in_space();
  add(BoxShape{{2, 0.02F, 0.2F}}, {}, {.motion = Motion::kinematic, .start = {.angular_velocity = {0, 0, 30}}});
  add(SphereShape{0.03F}, {0, 0.8, 0});
  run(5);
  EXPECT_GT(length(state(1).velocity), 20);
}

TEST_P(Seams, NothingIsKickedByAFloorOfTiles) {
  for (const Shape& shape : {Shape{SphereShape{0.1F}}, Shape{cube(0.2F)}, Shape{CapsuleShape{0.1F, 0}}}) {
    for (const float speed : {0.02F, 0.5F, 5.0F, 40.0F}) {
      restart();
      scene.ground.reset();
      add(shape, {0.38, 0.1, 0}, {.start = {.velocity = {speed, 0, 0}}, .surface = {0}});
      for (int i = 0; i < 130; ++i) add(BoxShape{{1, 0.2F, 4}}, {1.0 * i, -0.1, 0}, static_body);
      SCOPED_TRACE(testing::Message() << shape.index() << " at " << speed);
      EXPECT_LT(most_during(180, [&] { return state(0).position.y - 0.1; }), 1e-4);
      // A box sinks by 0.05 mm, less so on two tiles, and pays for that rise from its speed.
      EXPECT_NEAR(state(0).velocity.x, speed, 0.002 * speed + 0.003);
    }
  }
}

TEST_P(Seams, ARealStepStillStopsABox) {
  add(cube(0.2F), {0, 0.1, 0}, {.start = {.velocity = {0.3F, 0, 0}}, .surface = {0}});
  add(BoxShape{{1, 0.01F, 1}}, {1, 0.005, 0}, static_body);
  run(180);
  EXPECT_LT(state(0).position.x, 0.41);
}

}  // namespace
}  // namespace topple
