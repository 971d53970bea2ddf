#include "app/editor/editor.h"

#include <gmock/gmock.h>

#include "app/editor/aim.h"
#include "engine/scene/builder.h"
#include "engine/scene/file/scene_file.h"
#include "tests/support/scratch.h"

namespace topple::app {
namespace {

using testing::HasSubstr;

Ray toward(Vec3 point, Vec3 from) { return {from, normalise(point - from)}; }

class Editing : public testing::Test {
 protected:
  Ray at(Vec3 point) const { return toward(point, editor.camera.eye()); }
  BodyState state_of(int body) const { return editor.live().simulation->states().at(body); }
  std::size_t body_count() const { return editor.live().scene.bodies.size(); }

  void run(int steps) {
    for (int i = 0; i < steps; ++i) editor.single_step();
  }
  void drop(const Toy& toy, Vec3 point) {
    editor.aim_toy(toy, 1, toward(point, point + Vec3{0, editor.camera.distance, 0}));
    editor.drop_toy(toy);
  }

  Scratch scratch;
  std::unique_ptr<Backend> backend = open_cpu_backend(1);
  Editor editor{*backend, {}, {.source = "empty"}, {}};
  const Toy& block = toys().front();
};

TEST_F(Editing, EveryToyComesToRestWhereItsGhostWas) {
  for (const Toy& toy : toys()) {
    editor.open("empty");
    editor.aim_toy(toy, 1, at({2, 0, -1}));
    const Vec3 ghost = editor.ghost().value().pose.position;
    EXPECT_NEAR(ghost.x, 2, 1e-3) << toy.name;
    editor.drop_toy(toy);
    run(20);
    EXPECT_LT(length(narrow(state_of(0).position) - ghost), 0.02) << toy.name;
    EXPECT_LT(length(state_of(0).velocity), 0.01) << toy.name;
  }
}

TEST_F(Editing, ABlockDroppedOnABlockStacks) {
  drop(block, {});
  drop(block, {});
  run(60);
  EXPECT_NEAR(state_of(1).position.y, 1.5, 0.01);
}

TEST_F(Editing, ACancelledDragAddsNothing) {
  editor.aim_toy(block, 1, at({}));
  editor.cancel_toy();
  editor.drop_toy(block);
  EXPECT_EQ(body_count(), 0);
  EXPECT_FALSE(editor.has_unsaved_work());
}

TEST_F(Editing, ABlockAmongToyPlanksIsAsLargeAsAPlank) {
  editor.open("planks:2");
  drop(block, {0.2F, 0, 0});
  const Vec3 size = std::get<BoxShape>(editor.live().scene.shapes.back()).size;
  EXPECT_NEAR(size.x * size.y * size.z, 0.12 * 0.024 * 0.008, 1e-8);
}

TEST_F(Editing, AGrabbedBlockFollowsTheMouseAndFliesOnWhenLetGo) {
  drop(block, {});
  EXPECT_FALSE(editor.grab(at({4, 0, 0})));
  ASSERT_TRUE(editor.grab(at({0, 0.5F, 0})));
  editor.drag(at({0, 3, 0}));
  run(120);
  EXPECT_NEAR(state_of(0).position.y, 3, 0.8);
  for (int i = 0; i < 30; ++i) {
    editor.drag(at(Vec3{0, 3, 0} + editor.camera.right() * (0.1F * static_cast<float>(i))));
    run(1);
  }
  editor.release();
  run(10);
  EXPECT_GT(dot(state_of(0).velocity, editor.camera.right()), 3);
  EXPECT_LT(state_of(0).velocity.y, -0.5);
}

TEST_F(Editing, AShotKnocksOverWhatItWasAimedAtWhateverTheScale) {
  for (const char* source : {"tower:4", "planks:6"}) {
    editor.open(source);
    const int top = static_cast<int>(body_count()) - 1;
    const Position start = state_of(top).position;
    editor.shoot(at(narrow(start)));
    run(90);
    EXPECT_GT(length(state_of(top).position - start), editor.live().layout.body_size) << source;
  }
}

TEST_F(Editing, RaysAndShotsPassTheNearWallsOfAPen) {
  editor.open("pile:2");
  const Ray ray = toward(narrow(state_of(40).position), {30, 20, 12});
  const auto& bodies = editor.live().scene.bodies;
  EXPECT_EQ(bodies[editor.live().simulation->cast_ray(ray).value().body].motion, Motion::fixed);
  EXPECT_EQ(bodies[pick(editor.live(), ray).hit.value().body].motion, Motion::dynamic);
  editor.shoot(ray);
  EXPECT_LT(bodies.back().start.position.x, 2);
}

TEST_F(Editing, ResetKeepsDroppedShapesAndClearsShots) {
  editor.open("tower:3");
  const Position top = state_of(2).position;
  editor.shoot(at(narrow(top)));
  drop(block, {-4, 0, 0});
  run(60);
  editor.reset();
  ASSERT_EQ(body_count(), 4);
  EXPECT_EQ(state_of(2).position, top);
  EXPECT_NEAR(state_of(3).position.x, -4, 1e-4);
}

TEST_F(Editing, GravityCanBeTurnedOverOnASleepingScene) {
  drop(block, {});
  run(120);
  editor.set_settings({.gravity = {0, 2, 0}});
  run(60);
  EXPECT_NEAR(state_of(0).velocity.y, 2, 0.1);
}

TEST_F(Editing, SavingWritesTheBodiesWhereTheyAreAndReplacesNothing) {
  scratch.write("topple-001.topple", "mine");
  drop(block, {});
  editor.shoot(at({0, 5, 0}));
  run(10);
  const Scene saved = read_scene_file(editor.save(scratch.path()));
  EXPECT_EQ(scratch.read("topple-001.topple"), "mine");
  ASSERT_EQ(saved.bodies.size(), 2);
  EXPECT_EQ(saved.bodies[1].start.position, state_of(1).position);
  EXPECT_EQ(saved.bodies[1].start.velocity, state_of(1).velocity);
  EXPECT_THAT(editor.notices.shown().back().text, HasSubstr(scratch.path("topple-002.topple")));
  EXPECT_FALSE(editor.has_unsaved_work());
}

TEST_F(Editing, ASavedHingeSwingsOnToTheSameLimit) {
  Scene scene;
  SceneBuilder(scene).add(BoxShape{{2, 0.2F, 0.2F}}, {1, 5, 0});
  scene.joints.push_back({.type = JointType::hinge, .anchor = {0, 5, 0}, .limits = JointLimits{-1, 0.5F}});
  editor.open(scratch.write("flap.topple", format_scene(scene)));
  run(20);
  editor.open(editor.save(scratch.path()));
  run(120);
  EXPECT_NEAR(state_of(0).position.x, std::cos(1), 0.02);
  EXPECT_NEAR(state_of(0).position.y, 5 - std::sin(1), 0.02);
}

TEST_F(Editing, AFailedOpenOrSaveSaysWhyAndLosesNothing) {
  drop(block, {});
  EXPECT_FALSE(editor.attempt([&] { editor.open(scratch.write("bad.topple", "{")); }));
  EXPECT_THAT(editor.notices.shown().back().text, HasSubstr("bad.topple"));
  EXPECT_FALSE(editor.attempt([&] { editor.save(scratch.path("missing")); }));
  EXPECT_THAT(editor.notices.shown().back().text, HasSubstr("missing"));
  EXPECT_EQ(editor.source(), "empty");
  EXPECT_EQ(body_count(), 1);
  EXPECT_TRUE(editor.has_unsaved_work());
}

}  // namespace
}  // namespace topple::app
