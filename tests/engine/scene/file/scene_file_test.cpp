#include "engine/scene/file/scene_file.h"

#include <gmock/gmock.h>

#include "tests/support/refusal.h"
#include "tests/support/scratch.h"

namespace topple {
namespace {

using testing::HasSubstr;

std::string file_with(const std::string& keys) { return R"({"format": "topple-scene", "version": 1, )" + keys + "}"; }
std::string with_shape(const std::string& shape) { return file_with(R"("bodies": [{"shape": )" + shape + "}]"); }
std::string with_ball(const std::string& keys) { return with_shape(R"({"type": "sphere", "radius": 1}, )" + keys); }

std::string with_joint(const std::string& keys) {
  return file_with(R"("shapes": {"ball": {"type": "sphere", "radius": 1}}, "bodies": [
    {"name": "bob", "shape": "ball", "position": [1, 2, 3]}, {"name": "twin", "shape": "ball", "position": [4, 5, 6]},
    {"name": "twin", "shape": "ball"}], "joints": [{)" +
                   keys + "}]");
}

std::string refusal(const std::string& text) {
  return refusal_of([&] { return parse_scene(text); });
}

std::string everything() {
  return file_with(R"(
  "settings": {"gravity": [1, -2, 3], "dt": 0.01, "substeps": 8, "sleep": false},
  "ground": {"friction": 0.1, "restitution": 0.2, "rolling_resistance": 0.3},
  "bodies": [
    {"name": "Würfel \"1\"", "shape": {"type": "box", "size": [1, 2, 3]}, "motion": "kinematic",
     "position": [0.1, 5000.000001, -0.0], "rotation": [0, 3, 0, 4], "velocity": [1, 2, 3],
     "angular_velocity": [4, 5, 6], "density": 7, "mass": 8, "friction": 0.9, "restitution": 1,
     "rolling_resistance": 0.01, "linear_damping": 0.2, "angular_damping": 0.3, "charge": -1e-6, "colour": "#00aBc1"},
    {"shape": {"type": "capsule", "radius": 1, "height": 0}, "asleep": true, "parked": true},
    {"shape": {"type": "mesh", "points": [[0, 0, 0], [0, 0, 1], [1, 0, 1], [1, 0, 0]], "faces": [[0, 1, 2, 3]]}},
    {"shape": {"type": "compound", "parts": [
      {"shape": {"type": "cylinder", "radius": 1, "height": 2}, "position": [1, 2, 3], "rotation": [1, 1, 0, 0]},
      {"shape": {"type": "hull", "points": [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]}}]}}],
  "joints": [
    {"type": "hinge", "a": 1, "b": "Würfel \"1\"", "anchor": [1, 2, 3], "axis": [0, 2, 0], "limits_deg": [-45, 90],
     "motor": {"speed_deg": 180, "max_torque": 5}, "spring": {"stiffness": 6, "damping": 7, "rest_deg": 22.5},
     "break_force": 100, "break_torque": 200},
    {"type": "slider", "a": 1, "limits": [-1, 2], "motor": {"speed": 3, "max_force": 4}},
    {"type": "distance", "a": 3, "anchor": [0, 1, 0], "anchor_b": [0, 2, 0], "spring": {"stiffness": 1, "rest": 2}},
    {"type": "fixed", "a": 3, "b": 1}])");
}

TEST(SceneFile, AnOmittedKeyTakesItsDefault) {
  EXPECT_EQ(parse_scene(with_shape(R"({"type": "box", "size": [1, 1, 1]})")),
            (Scene{.shapes = {BoxShape{}}, .bodies = {Body{}}}));
  EXPECT_FALSE(parse_scene(file_with(R"("ground": false)")).ground);
}

TEST(SceneFile, EachKeyOfABodyLandsInItsField) {
  const Scene scene = parse_scene(everything());
  EXPECT_EQ(scene.settings, (Settings{{1, -2, 3}, 0.01F, 8, false}));
  EXPECT_EQ(scene.ground, (Surface{0.1F, 0.2F, 0.3F}));
  const BodyState start{{0.1, 5000.000001, 0}, {{0, 0.6F, 0}, 0.8F}, {1, 2, 3}, {4, 5, 6}};
  EXPECT_EQ(
      scene.bodies[0],
      (Body{"Würfel \"1\"", 0, Motion::kinematic, start, 7, 8.0F, {0.9F, 1, 0.01F}, 0.2F, 0.3F, -1e-6F, 0x00ABC1}));
  EXPECT_EQ(scene.bodies[2].motion, Motion::fixed);
  EXPECT_EQ(std::get<MeshShape>(scene.shapes[2]).faces.size(), 2);
}

TEST(SceneFile, AHingeIsGivenInDegreesAndASliderInMetres) {
  const Scene scene = parse_scene(everything());
  EXPECT_EQ(scene.joints[0], (Joint{JointType::hinge,
                                    1,
                                    0,
                                    {1, 2, 3},
                                    {},
                                    {0, 1, 0},
                                    JointLimits{-pi / 4, pi / 2},
                                    JointMotor{pi, 5},
                                    JointSpring{6, 7, pi / 8},
                                    100.0F,
                                    200.0F}));
  EXPECT_EQ(scene.joints[1].limits, (JointLimits{-1, 2}));
  EXPECT_EQ(scene.joints[1].motor, (JointMotor{3, 4}));
}

TEST(SceneFile, WritingAndReadingChangesNothing) {
  const Scene scene = parse_scene(everything());
  const std::string text = format_scene(scene);
  EXPECT_EQ(parse_scene(text), scene);
  EXPECT_THAT(text, HasSubstr(R"("limits_deg": [-45, 90])"));
  EXPECT_THAT(text, HasSubstr("-0.0]"));
}

TEST(SceneFile, ADistanceJointDefaultsToTheBodiesOrigins) {
  const Joint between = parse_scene(with_joint(R"("type": "distance", "a": "bob", "b": 1)")).joints[0];
  EXPECT_EQ(between.anchor, (Position{1, 2, 3}));
  EXPECT_EQ(between.anchor_b, (Position{4, 5, 6}));
  const Joint hanging = parse_scene(with_joint(R"("type": "distance", "a": "bob", "anchor": [0, 9, 0])")).joints[0];
  EXPECT_EQ(hanging.anchor, (Position{1, 2, 3}));
  EXPECT_EQ(hanging.anchor_b, (Position{0, 9, 0}));
}

TEST(SceneFile, EqualShapesAreShared) {
  const Scene scene = parse_scene(file_with(R"("shapes": {"big": {"type": "sphere", "radius": 2}}, "bodies": [
    {"shape": {"type": "sphere", "radius": 1}}, {"shape": "big"}, {"shape": {"radius": 2.0, "type": "sphere"}}])"));
  EXPECT_EQ(scene.shapes, (std::vector<Shape>{SphereShape{1}, SphereShape{2}}));
  EXPECT_EQ(scene.bodies[2].shape, 1);
}

TEST(SceneFile, TextSavedOnWindowsReadsTheSame) {
  std::string text = "\uFEFF";
  for (const char c : everything()) text += c == '\n' ? "\r\n" : std::string(1, c);
  EXPECT_EQ(parse_scene(text), parse_scene(everything()));
}

TEST(SceneFile, ABadValueIsRefusedWithItsPlace) {
  EXPECT_EQ(refusal(with_shape(R"({"type": "sphere", "radius": -1})")),
            "bodies[0].shape.radius must be a number from 1e-05 to 1e+06, but is -1");
  EXPECT_EQ(refusal(with_ball(R"("position": [0, 1])")), "bodies[0].position must be a list of 3, but is a list of 2");
  EXPECT_THAT(refusal(with_ball(R"("position": [0, 1e300, 0])")), HasSubstr("bodies[0].position[1] must be"));
  EXPECT_THAT(refusal(with_ball(R"("mass": "2")")), HasSubstr(R"(but is "2")"));
  EXPECT_THAT(refusal(with_ball(R"("colour": "#12345g")")), HasSubstr("bodies[0].colour must be a colour"));
  EXPECT_EQ(refusal(with_ball(R"("rotation": [0, 0, 0, 0])")), "bodies[0].rotation must not be all zeros");
  EXPECT_THAT(refusal(file_with(R"("settings": {"dt": 0})")), HasSubstr("settings.dt must be"));
  EXPECT_THAT(refusal(file_with(R"("settings": {"substeps": 2.5})")), HasSubstr("a whole number from 1 to 256"));
  EXPECT_THAT(refusal("[]"), HasSubstr("the top level must be an object"));
}

TEST(SceneFile, AMisspeltOrRepeatedKeyIsRefused) {
  EXPECT_EQ(refusal(with_ball(R"("frictoin": 1)")),
            R"(bodies[0] has the unknown key "frictoin"; did you mean "friction"?)");
  EXPECT_EQ(refusal(with_ball(R"("mass": 1, "mass": 2)")), "bodies[0].mass is given twice");
  EXPECT_THAT(refusal(with_shape(R"({"type": "cylindre"})")), HasSubstr(R"(did you mean "cylinder"?)"));
  EXPECT_THAT(refusal(with_joint(R"("type": "hinge", "a": 0, "limits": [0, 1])")), HasSubstr(R"("limits_deg"?)"));
  EXPECT_THAT(refusal(with_joint(R"("type": "ball", "a": 0, "motor": {})")), HasSubstr(R"(unknown key "motor")"));
}

TEST(SceneFile, AJointMustNameTwoDifferentBodies) {
  EXPECT_EQ(refusal(with_joint(R"("a": "bobb")")),
            R"(joints[0].a is "bobb", but no body has that name; did you mean "bob"?)");
  EXPECT_THAT(refusal(with_joint(R"("a": "twin")")), HasSubstr("several bodies have that name"));
  EXPECT_THAT(refusal(with_joint(R"("a": 3)")), HasSubstr("from 0 to 2"));
  EXPECT_EQ(refusal(with_joint(R"("a": "bob", "b": 0)")), "joints[0] joins a body to itself");
  EXPECT_THAT(refusal(with_joint(R"("type": "slider", "a": 0, "limits": [1, 0])")), HasSubstr("lower limit first"));
}

TEST(SceneFile, AMeshMustBeStaticAndNameItsOwnPoints) {
  const std::string mesh = R"({"type": "mesh", "points": [[0, 0, 0], [0, 0, 1], [1, 0, 1]], "faces": )";
  EXPECT_THAT(refusal(with_shape(mesh + R"([[0, 1, 2]]}, "motion": "dynamic")")),
              HasSubstr(R"(motion must be "static")"));
  EXPECT_THAT(refusal(with_shape(mesh + "[[0, 1, 3]]}")), HasSubstr("faces[0][2] must be a whole number from 0 to 2"));
}

TEST(SceneFile, AFlatHullIsRefusedWithItsPlace) {
  EXPECT_THAT(refusal(with_shape(R"({"type": "hull", "points": [[0, 0, 0], [1, 0, 0], [0, 0, 1], [1, 0, 1]]})")),
              HasSubstr("bodies[0].shape cannot be used: "));
}

TEST(SceneFile, OfManyFlatHullsTheFirstIsNamed) {
  std::string bodies;
  for (int i = 0; i < 200; ++i) {
    bodies += std::string(i > 0 ? "," : "") + R"({"shape": {"type": "hull", "points": [[0, 0, 0], [)" +
              std::to_string(i + 1) + ", 0, 0], [0, 0, 1], [0, " + (i < 90 ? "1" : "0") + ", 2]]}}";
  }
  EXPECT_THAT(refusal(file_with(R"("bodies": [)" + bodies + "]")), HasSubstr("bodies[90].shape cannot be used: "));
}

TEST(SceneFile, ANewerVersionIsNamedBeforeItsUnknownKeys) {
  EXPECT_THAT(refusal(R"({"novelty": 1, "format": "topple-scene", "version": 7})"), HasSubstr("version is 7, but"));
}

TEST(SceneFile, BrokenJsonIsRefusedWithItsLine) {
  EXPECT_THAT(refusal("{\n\"a\": 1,\n  }"), HasSubstr("line 3, column 3: "));
  EXPECT_THAT(refusal("\n[1e999]"), HasSubstr("line 2"));
  EXPECT_THAT(refusal(std::string(200'000, '[')), HasSubstr("is nested more than 32 deep"));
  const std::string whole = everything();
  for (std::size_t size = 1; size < whole.size(); size += 7)
    EXPECT_THAT(refusal(whole.substr(0, size)), HasSubstr("line"));
}

TEST(SceneFile, ARefusalNamesTheFile) {
  const Scratch scratch;
  EXPECT_EQ(refusal_of([&] { return read_scene_file(scratch.write("a.topple", "")); }),
            scratch.path("a.topple: is empty"));
}

}  // namespace
}  // namespace topple
