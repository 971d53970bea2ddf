// A teacher's set-ups, made with the mouse and typed numbers, against the textbook.
#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "app/editor/edits.h"
#include "tests/app/panels/pilot.h"

namespace topple::app {
namespace {

class Lesson : public testing::Test, protected Pilot {
 protected:
  void drop_in(const std::string& item, Vec3 place = {}) { drag({find("palette", item), at(place)}); }
  void enter_for_joint(const std::string& field, const std::string& text) {
    click(find("sidebar/properties", "##" + field, 0));
    type(text);
    press(ImGuiKey_Enter);
  }
  void run(int steps) {
    for (int i = 0; i < steps; ++i) editor.single_step();
  }
};

TEST_F(Lesson, ALongPendulumSwingsClearOfTheGround) {
  drop_in("Toys/Pendulum");
  enter_for_joint("Angle", "0");
  enter_for_joint("Length", "3");
  enter_for_joint("Length", "4");
  enter_for_joint("Angle", "30");
  const Vec3 pivot = narrow(editor.document().joints.back().anchor_b.value_or(Position{}));
  for (int step = 0; step < 120; ++step) {
    run(1);
    ASSERT_NEAR(length(place_of(0) - pivot), 4, 1e-3);
    ASSERT_GT(place_of(0).y, 0.1);
  }
}

TEST_F(Lesson, ANewLengthKeepsTheBobsSpin) {
  drop_in("Toys/Pendulum");
  edit_selection(editor, "Spin", [](Body& bob) { bob.start.angular_velocity = {0, 3, 0}; });
  enter_for_joint("Length", "0.8");
  const Vec3 pivot = narrow(editor.document().joints.back().anchor_b.value_or(Position{}));
  EXPECT_NEAR(length(place_of(0) - pivot), 0.8, 1e-5);
  EXPECT_NEAR(editor.state(0).angular_velocity.y, 3, 1e-5);
}

TEST_F(Lesson, ANewSceneStartsWithTheUsualToolAndSpeed) {
  press(ImGuiKey_7);
  editor.playback.speed = 4;
  editor.open("empty");
  drop_in("Shapes/Ball");
  EXPECT_EQ(editor.playback.speed, 1);
  click(at({2, 0, 0}));
  EXPECT_EQ(editor.document().bodies.size(), 1);
}

TEST_F(Lesson, APendulumOfATypedLengthAndAngleHasHuygensPeriod) {
  drop_in("Toys/Pendulum");
  enter_for_joint("Length", "0.8");
  enter_for_joint("Angle", "10");
  const Vec3 pivot = narrow(editor.document().joints.back().anchor_b.value_or(Position{}));
  EXPECT_NEAR(length(place_of(0) - pivot), 0.8, 1e-5);
  EXPECT_NEAR(place_of(0).x - pivot.x, 0.8 * std::sin(radians(10)), 1e-5);

  std::vector<double> crossings;
  for (int step = 0; step < 420; ++step) {
    const float before = place_of(0).x - pivot.x;
    run(1);
    const float after = place_of(0).x - pivot.x;
    if (before > 0 && after <= 0) crossings.push_back((static_cast<double>(step) + before / (before - after)) / 60);
  }
  ASSERT_EQ(crossings.size(), 4);
  const double period = 2 * std::numbers::pi * std::sqrt(0.8 / 9.81) * (1 + square(radians(10)) / 16);
  EXPECT_NEAR((crossings[3] - crossings[0]) / 3, period, 1e-3 * period);
}

TEST_F(Lesson, ABlockSlidesDownARampOfATypedSlopeAtTheTextbookRate) {
  drop_in("Ramps/Ramp");
  enter("Slope", "35");
  drop_in("Shapes/Block", {-0.8F, 1.96F, 0});
  run(10);
  const int block = editor.selection().at(0);
  EXPECT_NEAR(rotate(editor.state(block).rotation, up).y, std::cos(radians(35)), 1e-4);
  const float speed = length(editor.state(block).velocity);
  run(30);
  const double rate = 9.81 * (std::sin(radians(35)) - materials::wood.surface.friction * std::cos(radians(35)));
  EXPECT_NEAR((length(editor.state(block).velocity) - speed) / 0.5, rate, 0.01 * rate);
}

TEST_F(Lesson, TheExamplesLeaveTheWholeViewFreeAndMeasureTakesThePalettesPlace) {
  desk.shows_gallery = desk.shows_measures = true;
  frames(2);
  EXPECT_GE(ImGui::FindWindowByName("gallery")->Pos.y, desk.view.corner.y + desk.view.size.y);
  EXPECT_FALSE(ImGui::FindWindowByName("palette")->Active);
}

}  // namespace
}  // namespace topple::app
