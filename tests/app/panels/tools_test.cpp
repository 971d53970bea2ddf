#include <gmock/gmock.h>

#include "app/editor/selection.h"
#include "tests/app/panels/pilot.h"

namespace topple::app {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr Vec3 left{-2, 0.5F, 0};
constexpr Vec3 right{2, 0.5F, 0};

class Tools : public testing::Test, protected Pilot {
 protected:
  Tools() : Pilot({.shapes = {BoxShape{}}, .bodies = {{.start = {widen(left)}}, {.start = {widen(right)}}}}) {
    editor.camera = {.distance = 12, .pitch = 0.6F};
    frames(1);
  }

  void choose(const char* tool) { click(find("toolbar", tool)); }
  [[nodiscard]] float arm() const { return 88 * desk.view.metres_per_pixel(left); }
  [[nodiscard]] const Body& selected() const { return editor.document().bodies.at(editor.selection().at(0)); }
};

TEST_F(Tools, ABlockFromThePaletteLandsUnderTheCursorAndIsOneStepOfUndo) {
  drag({find("palette", "Shapes/Block"), at({0, 0, 2})});
  EXPECT_LT(length(place_of(2) - Vec3{0, 0.5F, 2}), 0.03);
  press(ImGuiMod_Ctrl | ImGuiKey_Z);
  EXPECT_EQ(body_count(), 2);
  press(ImGuiMod_Ctrl | ImGuiMod_Shift | ImGuiKey_Z);
  EXPECT_EQ(body_count(), 3);
}

TEST_F(Tools, TheGhostIsRedOnlyWhereItWouldOverlapAndEscapeDropsNothing) {
  click(find("palette", "Shapes/Block"));
  move_to(at({0, 0, 2}));
  EXPECT_FALSE(bench.shot().ghost.value().overlaps);
  move_to(at({2, 0, 0.7F}));
  EXPECT_TRUE(bench.shot().ghost.value().overlaps);
  press(ImGuiKey_Escape);
  click(at({0, 0, 2}));
  EXPECT_FALSE(bench.shot().ghost);
  EXPECT_EQ(body_count(), 2);
}

TEST_F(Tools, ClicksAndBoxesSelectAndShiftAdds) {
  choose("Move");
  click(at(left));
  EXPECT_THAT(*bench.shot().selected, ElementsAre(0));
  hold(ImGuiMod_Shift, true);
  click(at(right));
  hold(ImGuiMod_Shift, false);
  EXPECT_THAT(editor.selection(), ElementsAre(0, 1));
  click(at({0, 0, 3}));
  EXPECT_THAT(editor.selection(), IsEmpty());
  drag({at(right) + 90.0F, at(right) - 90.0F});
  EXPECT_THAT(editor.selection(), ElementsAre(1));
}

TEST_F(Tools, AnArrowLiftsTheSelectionAsOneStepOfUndo) {
  choose("Move");
  click(at(left));
  const auto above = [&](float height) { return at(left + Vec3{0, arm() + height, 0}); };
  drag({above(0), above(0.5F), above(1)});
  EXPECT_LT(length(place_of(0) - left - Vec3{0, 1, 0}), 0.03);
  press(ImGuiMod_Ctrl | ImGuiKey_Z);
  EXPECT_EQ(place_of(0), left);
  EXPECT_EQ(editor.undo_label(), "");
}

TEST_F(Tools, DraggingABodySlidesItOnTheLevel) {
  choose("Move");
  drag({at({2, 1, 0}), at({2, 1, 1}), at({3, 1, 2})});
  EXPECT_LT(length(place_of(1) - Vec3{3, 0.5F, 2}), 0.04);
}

TEST_F(Tools, ARingTurnsTheSelection) {
  choose("Rotate");
  click(at(left));
  const auto on_ring = [&](double degrees) {
    return at(left + rotate(turn_about({0, 1, 0}, degrees * pi / 180), {0, 0, arm()}));
  };
  drag({on_ring(40), on_ring(70)});
  EXPECT_LT(length(degrees_of(selected().start.rotation) - Vec3{0, 30, 0}), 1.5);
}

TEST_F(Tools, ASquareStretchesOneSide) {
  choose("Scale");
  click(at(left));
  const Pixel tip = at(left + Vec3{arm(), 0, 0});
  drag({tip, tip + Pixel(9, 0), 2.0F * tip - at(left)});
  EXPECT_LT(length(std::get<BoxShape>(editor.document().shapes[selected().shape]).size - Vec3{2, 1, 1}), 0.03);
}

TEST_F(Tools, GThenXMovesAlongXUntilAClickAndEscapeTakesItBack) {
  for (const bool keep : {false, true}) {
    click(at(left));
    press(ImGuiKey_G);
    press(ImGuiKey_X);
    move_to(at(left + Vec3{1, 0, 0}));
    if (keep)
      click(at(left + Vec3{1, 0, 0}));
    else
      press(ImGuiKey_Escape);
    EXPECT_LT(length(place_of(0) - left - Vec3{keep ? 1.0F : 0, 0, 0}), 0.03);
    EXPECT_EQ(body_count(), 2);
  }
}

TEST_F(Tools, AStrokeBecomesDominoesFromItsStartToItsEnd) {
  choose("Dominoes");
  drag({at({-2, 0, 2}), at({0, 0, 3}), at({2, 0, 2})});
  EXPECT_NEAR(static_cast<double>(editor.selection().size()), 4.4 / 0.028, 10);
  EXPECT_LT(length(place_of(editor.selection().front()) - Vec3{-2, 0, 2}), 0.06);
  EXPECT_LT(length(place_of(editor.selection().back()) - Vec3{2, 0, 2}), 0.06);
  enter("Count", "300");
  EXPECT_EQ(body_count(), 302);
}

TEST_F(Tools, TwoClicksJoinTwoBodiesAndTheInspectorGivesTheJointAMotor) {
  choose("Joint");
  click(at(left));
  click(at(right));
  const Joint joint = editor.document().joints.at(0);
  EXPECT_EQ(std::tuple(joint.type, joint.a, joint.b), std::tuple(JointType::hinge, 0, 1));
  click(find("sidebar/properties", "Body"));
  click(find("sidebar/properties", "##Motor", 0));
  EXPECT_TRUE(editor.document().joints.at(selected_joints(editor).at(0)).motor);
}

TEST_F(Tools, AGrabbedBodyFollowsTheCursorAndFliesOnWhenLetGo) {
  move_to(at(left));
  button(true);
  for (int i = 1; i <= 20; ++i) {
    move_to(at(left + Vec3{0, 0.1F * static_cast<float>(i), 0}));
    frames(1, true);
  }
  button(false);
  EXPECT_FALSE(editor.is_holding());
  EXPECT_GT(place_of(0).y, 1.2);
  EXPECT_GT(editor.state(0).velocity.y, 1);
}

TEST_F(Tools, AShotAndABlastEachMoveWhatTheyAreAimedAt) {
  for (const char* tool : {"Shoot", "Explode"}) {
    choose(tool);
    click(at(right + Vec3{0, -0.4F, 0.5F}));
    frames(60, true);
    EXPECT_GT(length(place_of(1) - right), 0.2) << tool;
    press(ImGuiKey_Backspace);
    EXPECT_EQ(place_of(1), right);
    EXPECT_EQ(body_count(), 2);
  }
}

TEST_F(Tools, TheKeysCopyGroupPinAndDelete) {
  click(at(left));
  press(ImGuiMod_Shift | ImGuiKey_D);
  press(ImGuiMod_Ctrl | ImGuiKey_C);
  press(ImGuiMod_Ctrl | ImGuiKey_V);
  EXPECT_EQ(body_count(), 4);
  press(ImGuiKey_P);
  EXPECT_EQ(selected().motion, Motion::fixed);
  press(ImGuiKey_A);
  press(ImGuiMod_Ctrl | ImGuiKey_G);
  press(ImGuiKey_Escape);
  click(at(right));
  press(ImGuiKey_X);
  EXPECT_EQ(body_count(), 0);
}

TEST_F(Tools, OrbitingKeepsTheTargetAndLookingAroundInFlightKeepsTheEye) {
  const Camera before = editor.camera;
  drag({{600, 300}, {700, 320}}, ImGuiMouseButton_Middle);
  EXPECT_EQ(editor.camera.target, before.target);
  EXPECT_LT(editor.camera.yaw, before.yaw);
  press(ImGuiMod_Shift | ImGuiKey_F);
  const Vec3 eye = editor.camera.eye();
  drag({{600, 300}, {700, 320}}, ImGuiMouseButton_Right);
  EXPECT_LT(length(editor.camera.eye() - eye), 1e-4);
  press(ImGuiKey_A);
  EXPECT_LT(dot(editor.camera.eye() - eye, editor.camera.right()), -0.05);
  EXPECT_THAT(editor.selection(), IsEmpty());
}

TEST_F(Tools, TheCameraFramesAndThenFollowsTheSelection) {
  click(at(right));
  press(ImGuiKey_F);
  EXPECT_LT(editor.camera.distance, 10);
  enter("Velocity Y", "5");
  press(ImGuiKey_L);
  press(ImGuiKey_Space);
  frames(20, true);
  EXPECT_GT(editor.camera.target.y, 1.3);
  EXPECT_LT(length(editor.camera.target - place_of(1)), 0.05);
}

}  // namespace
}  // namespace topple::app
