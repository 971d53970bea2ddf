#include <gmock/gmock.h>

#include "engine/models/model.h"
#include "tests/engine/models/specimens.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch.h"

namespace topple::models {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string physics(std::string_view members) {
  return fmt::format(R"("extensions": {{"KHR_physics_rigid_bodies": {{{}}}}})", members);
}

const std::string moving_box = physics(R"("motion": {}, "collider": {"geometry": {"shape": 0}})");

class Gltf : public testing::Test {
 protected:
  /// The file has a unit cube as mesh 0, and a box, a sphere and a cone as shapes 0, 1 and 2.
  Model open(const std::string& nodes, std::string_view shared = "", std::string_view uri = "a%20cube.bin") const {
    const MeshShape cube = block({1, 1, 1}, {});
    scratch.write("a cube.bin", std::string(reinterpret_cast<const char*>(cube.points.data()), 96) +
                                    std::string(reinterpret_cast<const char*>(cube.faces.data()), 144));
    const std::string text = fmt::format(R"({{"asset": {{"version": "2.0"}}, "nodes": [{}],
      "buffers": [{{"uri": "{}", "byteLength": 240}}],
      "bufferViews": [{{"buffer": 0, "byteLength": 96}}, {{"buffer": 0, "byteOffset": 96, "byteLength": 144}}],
      "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 8, "type": "VEC3"}},
                    {{"bufferView": 1, "componentType": 5125, "count": 36, "type": "SCALAR"}}],
      "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, "indices": 1}}]}}],
      "extensions": {{"KHR_physics_rigid_bodies": {{{}}}, "KHR_implicit_shapes": {{"shapes": [{{"type": "box"}},
        {{"type": "sphere"}}, {{"type": "cylinder", "cylinder": {{"radiusTop": 0, "radiusBottom": 1, "height": 3}}}}]}}}}}})",
                                         nodes, uri, shared);
    return read_model(scratch.write("model.gltf", text), {});
  }

  /// A box that is joined to the world, at its own middle.
  Model jointed(std::string_view description) const {
    return open(fmt::format("{{{}}}, {{{}}}", moving_box, physics(R"("joint": {"connectedNode": 0, "joint": 0})")),
                fmt::format(R"("physicsJoints": [{{{}}}])", description));
  }

  Scratch scratch;
};

TEST_F(Gltf, WithNoPhysicsEachNodeWithAMeshIsABodyWhereItsParentsPutIt) {
  const Model model = open(R"({"translation": [0, 5, 0], "rotation": [0, 0, 0.70710678, 0.70710678], "children": [1]},
                              {"name": "mirrored", "mesh": 0, "translation": [2, 0, 0], "scale": [-1, 2, 3]}, {"mesh": 0})");
  ASSERT_EQ(model.scene.bodies.size(), 2);
  EXPECT_FALSE(model.has_physics);
  EXPECT_EQ(model.scene.bodies[0].name, "mirrored");
  EXPECT_LT(length(narrow(model.scene.bodies[0].start.position - Position{0, 7, 0})), 1e-5);
  EXPECT_NEAR(volume_of(model.scene.shapes[0]), 6, 1e-4);
}

TEST_F(Gltf, CollidersBelowAMotionAreOneBodyAndOthersAreStatic) {
  const std::string ball = physics(R"("collider": {"geometry": {"shape": 1}, "physicsMaterial": 0})");
  const Model model =
      open(fmt::format(R"({{"rotation": [0, 1, 0, 0], "children": [1, 2], {}}}, {{"translation": [1, 0, 0], {}}},
                     {{"scale": [2, 2, 2], {}}}, {{"mesh": 0, {}}})",
                       physics(R"("motion": {"mass": 7, "linearVelocity": [1, 0, 0]})"), ball, ball,
                       physics(R"("collider": {"geometry": {"node": 3}})")),
           R"("physicsMaterials": [{"dynamicFriction": 0.25, "restitution": 0.5}])");
  ASSERT_EQ(model.scene.bodies.size(), 2);
  const Body& body = model.scene.bodies[0];
  EXPECT_EQ(model.scene.shapes[0], Shape(CompoundShape{{{SphereShape{0.5F}, {{1, 0, 0}}}, {SphereShape{1}}}}));
  EXPECT_EQ(body.mass, 7);
  EXPECT_EQ(body.start.velocity, (Vec3{-1, 0, 0}));
  EXPECT_EQ(body.surface, (Surface{0.25F, 0.5F}));
  EXPECT_EQ(model.scene.bodies[1].motion, Motion::fixed);
  EXPECT_EQ(std::get<MeshShape>(model.scene.shapes[1]).faces.size(), 12);
  EXPECT_FALSE(model.scene.ground);
  EXPECT_THAT(model.lacking, ElementsAre());
}

TEST_F(Gltf, AConeBecomesAHullOfItsVolume) {
  const Model model = open("{" + physics(R"("motion": {}, "collider": {"geometry": {"shape": 2}})") + "}");
  EXPECT_NEAR(volume_of(model.scene.shapes[0]), pi, 0.03);
}

TEST_F(Gltf, ADriveTurnsTheConnectedNodeAboutItsAxis) {
  Model model = jointed(R"("limits": [{"linearAxes": [0, 1, 2], "max": 0}, {"angularAxes": [0, 2], "max": 0}],
      "drives": [{"type": "angular", "mode": "force", "axis": 1, "velocityTarget": 2, "damping": 1e5}])");
  const BodyState end = states_after(model.scene, 30)[0];
  EXPECT_LT(length(end.angular_velocity - Vec3{0, 2, 0}), 0.01);
  EXPECT_LT(length(narrow(end.position)), 0.01);
}

TEST_F(Gltf, ASliderFallsToItsLimit) {
  const Model model = jointed(R"("limits": [{"linearAxes": [0, 2], "min": 0, "max": 0},
      {"angularAxes": [0, 1, 2], "min": 0, "max": 0}, {"linearAxes": [1], "min": -0.5, "max": 2}])");
  EXPECT_NEAR(states_after(model.scene, 60)[0].position.y, -0.5, 0.01);
}

TEST_F(Gltf, WhatToppleLacksIsNamed) {
  EXPECT_THAT(jointed(R"("limits": [{"linearAxes": [1], "min": 0, "max": 0}])").lacking,
              ElementsAre(HasSubstr("joints other than")));
  const std::string node = "{" + physics(R"("motion": {"gravityFactor": 0}, "trigger": {},
      "collider": {"geometry": {"shape": 0}, "collisionFilter": 0})") +
                           "}";
  EXPECT_THAT(open(node, R"("collisionFilters": [{"collisionSystems": ["a"], "collideWithSystems": ["b"]}])").lacking,
              ElementsAre(HasSubstr("collision filters"), HasSubstr("gravity factors"), HasSubstr("triggers")));
  EXPECT_THAT(open(node, R"("collisionFilters": [{"collisionSystems": ["a"], "collideWithSystems": ["a"]}])").lacking,
              ElementsAre(HasSubstr("gravity factors"), HasSubstr("triggers")));
}

TEST_F(Gltf, MistakesAreNamedWithTheirPlace) {
  const auto refusal = [&](const std::string& nodes) { return refusal_of([&] { return open(nodes); }); };
  EXPECT_THAT(refusal(R"({"mesh": 4})"), HasSubstr("model.gltf: nodes[0].mesh must be"));
  EXPECT_THAT(refusal(R"({"children": [1]}, {"children": [0]})"), HasSubstr("its own ancestor"));
  EXPECT_THAT(refusal(R"({"children": [1, 1]}, {})"), HasSubstr("nodes[0].children[1]"));
  EXPECT_THAT(refusal(R"({"translation": [1e20, 0, 0], "mesh": 0})"), HasSubstr("from the origin"));
  EXPECT_THAT(refusal(R"({"scale": [1, 0, 1], )" + moving_box + "}"), HasSubstr("shapes[0] must come to"));
}

TEST_F(Gltf, BuffersComeOnlyFromTheModelsOwnFolder) {
  for (const std::string& uri :
       {scratch.path("a cube.bin"), std::string("x/../../a.bin"), std::string("%2E%2E/a.bin")}) {
    EXPECT_THAT(refusal_of([&] { return open(R"({"mesh": 0})", "", uri); }), HasSubstr("in the model's folder"));
  }
  EXPECT_THAT(refusal_of([&] { return open(R"({"mesh": 0})", "", "gone.bin"); }), HasSubstr("no such file"));
}

}  // namespace
}  // namespace topple::models
