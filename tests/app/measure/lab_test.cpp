#include "app/measure/lab.h"

#include <gtest/gtest.h>
#include <imgui_internal.h>

#include "app/editor/edits.h"
#include "app/panels/gui.h"
#include "app/render/headless_context.h"
#include "app/render/renderer.h"
#include "engine/scene/library.h"
#include "tests/support/scratch.h"

namespace topple::app {
namespace {

/// Runs real frames of the two windows over a falling pile, with no display.
class LabTest : public testing::Test {
 protected:
  LabTest() {
    lab.shows_measure = lab.shows_debug = true;
    frame();
  }

  void frame() {
    ImGui::GetIO().DisplaySize = {1280, 720};
    gui.begin_frame(1);
    lab.show(editor);
    ImGui::Render();
  }

  void press(const char* window, const char* item) {
    ImGui::ActivateItemByID(ImGui::FindWindowByName(window)->GetID(item));
    frame();
    frame();
  }

  void play(int steps) {
    for (int i = 0; i < steps; ++i) editor.single_step();
    frame();
  }

  int pixels_of(Colour colour) {
    Shot shot{editor.camera, {960, 540}, Quality::draft};
    shot.overlay = lab.overlay();
    const Image image = renderer.draw(editor.live(), shot).read();
    int count = 0;
    for (std::size_t i = 0; i < image.rgb.size(); i += 3) {
      // Tone mapping takes up to a tenth off the brightest levels.
      const auto is_near = [&](int channel) {
        return std::abs(image.rgb[i + channel] - static_cast<int>(colour >> (16 - 8 * channel) & 0xFF)) <= 25;
      };
      count += is_near(0) && is_near(1) && is_near(2) ? 1 : 0;
    }
    return count;
  }

  HeadlessContext context;
  std::unique_ptr<Backend> backend = open_cpu_backend(1);
  Editor editor{*backend, make_built_in("pile:1"), {}, {}};
  Gui gui;
  Renderer renderer{*backend};
  Lab lab;
};

TEST_F(LabTest, TickingVelocityPutsArrowsInThePicture) {
  play(20);
  EXPECT_EQ(pixels_of(velocity_colour), 0);
  press("Measure", "Velocity");
  EXPECT_GT(pixels_of(velocity_colour), 20);
}

TEST_F(LabTest, TheSpeedScaleCoversTheFastestBodyAndAPausedOverlayHoldsStill) {
  press("Measure", "Speed");
  press("Measure", "Trails");
  play(20);
  EXPECT_EQ(lab.overlay().tint, (Tint{TintBy::speed, 5}));  // they fall at 3.3 m/s
  const Overlay before = lab.overlay();
  frame();
  EXPECT_EQ(lab.overlay(), before);
}

TEST_F(LabTest, TheFirstStepAfterBuildingIsSampled) {
  add(editor, document_of(SphereShape{}, {.start = {{0, 100, 0}}}));
  press("Measure", "Trails");
  editor.playback.set_playing(true);
  while (editor.timeline().step() < 5) {
    editor.advance(0.04);
    frame();
  }
  EXPECT_EQ(lab.overlay().trails->size(), editor.timeline().step());
}

TEST_F(LabTest, AnEditWhileMeasureIsClosedKeepsTheEarlierSamples) {
  const Scratch scratch;
  const std::filesystem::path home = std::filesystem::current_path();
  play(20);
  lab.shows_measure = false;
  frame();
  add(editor, document_of(SphereShape{}, {.start = {{0, 100, 0}}}));
  frame();
  lab.shows_measure = true;
  frame();
  play(5);
  std::filesystem::current_path(scratch.path());
  press("Measure", "Export CSV");
  std::filesystem::current_path(home);
  EXPECT_EQ(std::ranges::count(scratch.read("topple-001.csv"), '\n'), 1 + 26);
}

TEST_F(LabTest, AScrubShortensTheTrailsAndHidesWhatStoredPosesLack) {
  editor.set_selection({30});
  press("Measure", "Trails");
  press("Debug", "Bounds");
  press("Debug", "Checked");
  press("Debug", "Its contacts");
  play(20);
  EXPECT_EQ(lab.overlay().trails->size(), 20);
  EXPECT_TRUE(lab.overlay().marks.bounds);
  editor.scrub(8);
  frame();
  EXPECT_EQ(lab.overlay().trails->size(), 8);
  EXPECT_FALSE(lab.overlay().marks.bounds);
  play(3);
  EXPECT_EQ(lab.overlay().trails->size(), 11);
  EXPECT_TRUE(editor.notices.shown().empty());
}

}  // namespace
}  // namespace topple::app
