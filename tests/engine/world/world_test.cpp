#include <random>
#include <set>

#include "engine/mesh/workshop.h"
#include "engine/scene/library.h"
#include "tests/support/physics_test.h"

namespace topple {
namespace {

TOPPLE_ON_EACH_BACKEND(Edits);
TOPPLE_ON_EACH_BACKEND(Inspection);

TEST_P(Edits, AGrabLiftsABodyOfAnyMassAndAThrowKeepsItsSpeed) {
  for (const float mass : {0.01F, 1e4F}) {
    restart();
    scene.settings.sleep = true;
    add(cube(1), {0, 0.5, 0}, {.mass = mass});
    run(90);
    world().grab(0, {0, 0.5, 0});
    world().move_grab({0, 3, 0});
    run(120);
    EXPECT_NEAR(state(0).position.y, 3, 0.05);
    for (int step = 1; step <= 60; ++step) {
      world().move_grab({step / 12.0, 3, 0});
      run(1);
    }
    world().release_grab();
    run(10);
    EXPECT_NEAR(state(0).velocity.x, 5, 0.2);
    EXPECT_LT(state(0).velocity.y, -1);
  }
}

TEST_P(Edits, ASecondGrabHoldsAsTheFirstDidAndLettingGoCopiesLittle) {
  for (int i = 0; i < 2000; ++i) add(cube(1), {2.0 * (i % 50), 0.5, 2.0 * (i - i % 50) / 50});
  for (const int id : {0, 1999}) {
    const Position start = state(id).position;
    world().grab(id, start);
    world().move_grab(start + Position{0, 1, 0});
    run(12);
    EXPECT_GT(state(id).position.y, 1);
    const std::size_t before = world().workshop().bytes_copied();
    world().release_grab();
    EXPECT_LT(world().workshop().bytes_copied() - before, 2000);
    run(12);
    EXPECT_LT(state(id).velocity.y, 0);
  }
}

TEST_P(Edits, APinnedBodyStaysAndBearsLoadUntilItIsFreed) {
  add(BoxShape{{1, 0.5F, 2}}, {0, 3, 0}, {.start = {.angular_velocity = {0, 1, 0}}});
  add(cube(0.5F), {0.2, 4, 0});
  run(5);
  world().set_body(0, {.motion = Motion::fixed, .start = {{0, 2, 0}}});
  run(120);
  EXPECT_EQ(state(0).position, (Position{0, 2, 0}));
  EXPECT_NEAR(state(1).position.y, 2.5, 1e-3);
  world().set_body(0, {.start = state(0)});
  run(120);
  EXPECT_NEAR(state(1).position.y, 0.75, 0.01);
}

TEST_P(Edits, AMeshThatIsAddedOrRemovedLaterActsOnWhatIsThere) {
  add(SphereShape{0.1F}, {0.2, 1.11, 0.1});
  run(1);
  add(MeshShape{{{-5, 1, -5}, {0, 1, 5}, {5, 1, -5}}, {{0, 1, 2}}}, {}, static_body);
  world().extend(scene);
  run(60);
  EXPECT_NEAR(state(0).position.y, 1.1, 1e-3);
  world().set_body(1, {.motion = Motion::fixed, .start = {.parked = true}});
  run(60);
  EXPECT_NEAR(state(0).position.y, 0.1, 1e-3);
}

TEST_P(Inspection, RaysFindWhatBruteForceFinds) {
  restart_in_space();
  std::mt19937 random(7);
  std::uniform_real_distribution<float> between(-10, 10);
  const auto draw = [&] { return Vec3{between(random), between(random), between(random)}; };
  for (int i = 0; i < 700; ++i) add(SphereShape{0.3F}, widen(draw()), {.start = {.velocity = draw()}});
  run(5);
  const std::vector<BodyState> balls = world().states();
  for (int i = 0; i < 200; ++i) {
    const Vec3 origin = normalise(draw()) * 30;
    const Ray ray{origin, normalise(draw() - origin)};
    RayHit nearest{.distance = huge};
    for (int id = 0; id < std::ssize(balls); ++id) {
      const Position to_centre = balls[id].position - widen(origin);
      const double inside = 0.09 - length_squared(cross(narrow(to_centre), ray.direction));
      const auto at = static_cast<float>(dot(narrow(to_centre), ray.direction) - std::sqrt(inside));
      if (inside > 0 && at < nearest.distance) nearest = {id, at};
    }
    const RayHit hit = world().cast_ray(ray).value_or(RayHit{.distance = huge});
    EXPECT_EQ(hit.body, nearest.body);
    EXPECT_NEAR(hit.distance, nearest.distance, 1e-3);
  }
}

TEST_P(Inspection, InstancesBlendBetweenStepsAtTheShapesOwnOrigin) {
  restart_in_space();
  add(CompoundShape{{{cube(1), {{3, 0, 0}}}}}, {0, 1, 0}, {.start = {.velocity = {6, 0, 0}}, .colour = 0x123456});
  run(2);
  std::array<Instance, 1> instances{};
  world().read_instances(instances, 0.25F);
  EXPECT_LT(length(instances[0].position - Vec3{0.125F, 1, 0}), 1e-5);
  EXPECT_EQ(instances[0].colour, 0xFF123456);
}

TEST_P(Inspection, EveryLaunchIsNamedAndTimedWithinItsStep) {
  scene = make_built_in("pyramids:3");
  for (const TimerLevel level : {TimerLevel::stages, TimerLevel::kernels}) {
    world().set_timing(level, LaunchMode::graph);
    run(10);
    const std::vector<StepProfile> profiles = world().take_profiles();
    ASSERT_EQ(profiles.size(), 10);
    std::set<std::string_view> names;
    for (const TimedSpan& span : profiles.back().spans) {
      EXPECT_TRUE(names.insert(span.name).second) << span.name;
      EXPECT_LE(span.start_ms + span.ms, profiles.back().ms * 1.001);
    }
    EXPECT_TRUE(names.contains(level == TimerLevel::stages ? "solver" : "solve small islands"));
  }
}

}  // namespace
}  // namespace topple
