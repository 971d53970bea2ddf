#include "engine/models/gltf/write_gltf.h"

#include <gmock/gmock.h>

#include <random>

#include "engine/models/model.h"
#include "engine/scene/builder.h"
#include "engine/scene/file/scene_file.h"
#include "tests/engine/models/specimens.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch.h"

namespace topple::models {
namespace {

using testing::ElementsAre;

/// Every kind of shape and joint, in the air and apart, so that small errors stay small.
Scene one_of_each() {
  Scene scene{.settings = {.gravity = {0, -3, 1}}, .ground = Surface{0.3F, 0.2F, 0.01F}};
  SceneBuilder builder(scene);
  const std::vector<Shape> shapes{BoxShape{{1, 0.5F, 0.25F}},
                                  SphereShape{0.3F},
                                  CapsuleShape{0.2F, 0.7F},
                                  CylinderShape{0.4F, 0.3F},
                                  HullShape{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
                                  CompoundShape{{{BoxShape{}, {{0.5F, 0, 0}}}, {SphereShape{}, {{0, 1, 0}}}}}};
  for (int i = 0; i < 12; ++i) {
    Body& body =
        builder.add(shapes[i % 6], {4.0 * i, 10, 0}, {.density = 500, .angular_damping = 0.5F, .colour = 0x3366CC});
    body.start.rotation = turn_about(normalise(Vec3{1, 2, 3}), 0.4 * i);
    body.start.velocity = {0, 1, 0.5F};
    body.start.angular_velocity = {0.3F, 0.2F, 1};
  }
  builder.add(cup(0, 6), {0, 20, 0}, {.name = "fixed \"cup\"", .motion = Motion::fixed});
  builder.add(shapes[5], {0, 30, 0}, {.motion = Motion::fixed});
  const Vec3 axis = normalise(Vec3{0, 1, 2});
  scene.joints = {
      {.type = JointType::ball, .a = 0, .anchor = {1, 10, 0}, .break_force = 1e9F},
      {.type = JointType::hinge,
       .a = 1,
       .anchor = {5, 10, 0},
       .axis = axis,
       .limits = {{-0.1F, 0.3F}},
       .motor = {{1, 900}}},
      {.type = JointType::slider, .a = 2, .b = 3, .anchor = {9, 10, 0}, .axis = axis, .spring = {{300, 10, 0.5F}}},
      {.type = JointType::fixed, .a = 4, .b = 5, .anchor = {18, 10, 0}},
      {.type = JointType::distance, .a = 6, .b = 12, .anchor = {24, 10, 0}, .anchor_b = {{24, 12, 0}}},
      {.type = JointType::distance, .a = 7, .anchor = {28, 10, 0}, .anchor_b = {{28, 12, 0}}, .spring = {{200, 5}}}};
  return scene;
}

std::string glb_of(const Scene& scene, const Scratch& scratch) {
  BakedMotion motion;
  motion.add_frame(0, states_after(scene, 0));
  motion.add_frame(1, states_after(scene, 1));
  OutputFile file(scratch.path("out.glb"));
  write_glb(file, scene, scene, motion);
  file.commit();
  return scratch.path("out.glb");
}

TEST(WriteGlb, ASceneComesBackAndMovesAsItDid) {
  const Scratch scratch;
  const Scene scene = one_of_each();
  const Model back = read_model(glb_of(scene, scratch), {});
  EXPECT_THAT(back.lacking, ElementsAre());
  EXPECT_EQ(back.scene.settings, scene.settings);
  EXPECT_EQ(back.scene.ground, scene.ground);
  ASSERT_EQ(back.scene.bodies.size(), scene.bodies.size());
  EXPECT_EQ(back.scene.joints.size(), scene.joints.size());
  EXPECT_EQ(back.scene.bodies[0].colour, 0x3366CC);
  EXPECT_EQ(back.scene.bodies[12].name, scene.bodies[12].name);
  const std::vector<BodyState> wanted = states_after(scene, 60);
  const std::vector<BodyState> found = states_after(back.scene, 60);
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    EXPECT_LT(length(narrow(found[i].position - wanted[i].position)), 2e-3) << i;
    EXPECT_GT(abs(dot(found[i].rotation, wanted[i].rotation)), 0.99999F) << i;
  }
}

TEST(WriteGlb, AFileWithAWrongByteIsRefusedOrGivesASceneThatCanBeSaved) {
  const Scratch scratch;
  glb_of(one_of_each(), scratch);
  const std::string whole = scratch.read("out.glb");
  std::mt19937 random(1);
  int accepted = 0;
  for (int trial = 0; trial < 60; ++trial) {
    std::string bytes = whole;
    bytes[bytes.find_first_of("0123456789", random() % whole.find("BIN")) % bytes.size()] = "0159e-"[random() % 6];
    Scene scene;
    if (refusal_of([&] { scene = read_model(scratch.write("bad.glb", bytes), {}).scene; }) != "(accepted)") continue;
    ++accepted;
    EXPECT_EQ(parse_scene(format_scene(scene)).bodies.size(), scene.bodies.size()) << trial;
  }
  EXPECT_GT(accepted, 0);
  EXPECT_LT(accepted, 60);
}

TEST(BakedMotion, KeepsOnlyTheEndsOfARest) {
  BakedMotion motion;
  const std::array<double, 7> heights{3, 2, 2, 2, 2, 1, 1};
  for (int i = 0; i < 7; ++i) motion.add_frame(static_cast<float>(i), std::array{BodyState{{0, heights[i], 0}}});
  EXPECT_THAT(motion.tracks()[0].times, ElementsAre(0, 1, 4, 5));
}

TEST(BakedMotion, NotesWhenABodyComesAndGoes) {
  BakedMotion motion;
  motion.add_frame(0, {});
  motion.add_frame(1, std::array{BodyState{}});
  motion.add_frame(2, std::array{BodyState{.parked = true}});
  EXPECT_THAT(motion.tracks()[0].toggles, ElementsAre(1, 2));
}

TEST(Tessellate, EveryShapeIsClosedFacesOutAndHasItsVolume) {
  for (const Shape& shape : one_of_each().shapes) {
    if (std::holds_alternative<MeshShape>(shape)) continue;
    EXPECT_NEAR(measure(tessellate(shape).mesh).volume / volume_of(shape), 1, 0.02) << shape.index();
  }
}

}  // namespace
}  // namespace topple::models
