// Drives the real window, on an X server of its own, with real mouse and key events.
#include <gmock/gmock.h>

#include <algorithm>
#include <sstream>
#include <thread>

#include "app/window/capture_settings.h"
#include "engine/io/bitmap.h"
#include "engine/scene/file/scene_file.h"
#include "engine/scene/generators/dominoes.h"
#include "engine/scene/replay.h"
#include "tests/app/capture/decoding.h"
#include "tests/app/panels/pilot.h"
#include "tests/support/process.h"
#include "tests/support/running.h"
#include "tests/support/scratch.h"

namespace topple::app {
namespace {

using testing::HasSubstr;

/// The pilot works an interface of the same size in this process, which tells where everything is. Each of its inputs
/// is sent to the real window as well, and the tests judge only what that writes.
class RealWindow : public testing::Test, protected Pilot {
 protected:
  void start(std::vector<std::string> words) {
    words.insert(words.begin(),
                 {"env", "--default-signal", "-u", "WAYLAND_DISPLAY", display, "XDG_CONFIG_HOME=" + home.path("config"),
                  "XDG_DATA_HOME=" + home.path("data"), "XDG_STATE_HOME=" + home.path("state"), TOPPLE_PROGRAM,
                  "--size", "1280x800", "--backend", "cpu", "--threads", "1"});
    topple = std::make_unique<Running>(words, home.path(), reproc::stream::err);
    topple->line_after("window is open");
    echo = [this](std::vector<std::string> events) { send(std::move(events)); };
  }

  /// The window gives each press of a key a frame of its own, so F5 lets a panel appear however slow the machine.
  void send(std::vector<std::string> events) const {
    events.insert(events.begin(), {"env", display, "xdotool"});
    ASSERT_EQ(run_process(events, home.path()).status, 0);
    ASSERT_EQ(run_process({"env", display, "xdotool", "key", "F5", "F5"}, home.path()).status, 0);
  }

  Project save_as(const std::string& name) {
    send({"key", "ctrl+shift+s"});
    send({"type", name});
    send({"key", "Return"});
    topple->line_after("Saved the scene as ");
    return read_project_file(home.path(name));
  }

  /// Runs `topple simulate` on a saved file, and returns the height at which each body ends.
  std::vector<double> heights_after_replay(const std::string& name, const Recording& recording) const {
    const std::int64_t steps = recording.checkpoints.back().step + 60;
    const Finished replay = run_process({TOPPLE_PROGRAM, "simulate", name, "--backend", "cpu", "--threads", "1",
                                         "--steps", std::to_string(steps), "--state-out", "end.csv"},
                                        home.path());
    EXPECT_EQ(replay.status, 0) << replay.err;
    for (const Checkpoint& checkpoint : recording.checkpoints) {
      EXPECT_THAT(replay.err, testing::Not(HasSubstr(divergence_message(checkpoint.step))));
    }
    std::istringstream table(home.read("end.csv"));
    std::vector<double> heights;
    std::ptrdiff_t column = -1;
    for (std::string line; std::getline(table, line);) {
      std::istringstream row(line);
      std::vector<std::string> cells;
      for (std::string cell; std::getline(row, cell, ',');) cells.push_back(cell);
      if (column >= 0) heights.push_back(std::stod(cells.at(column)));
      if (column < 0) column = std::ranges::find(cells, "y") - cells.begin();
    }
    return heights;
  }

  Scratch home;
  VirtualDisplay screen;
  std::string display = "DISPLAY=" + screen.name;
  std::unique_ptr<Running> topple;
};

TEST_F(RealWindow, ANewcomerBuildsFiveThousandDominoesAndATowerTopplesRewindsMovesOneAndSaves) {
  start({});
  desk.shows_gallery = true;
  frames(3);
  click(find("gallery", "empty"));
  drag({find("palette", "Generators/Dominoes"), at({})});
  enter("Count", "5000");
  click(find("sidebar/properties", "##Tip the first"));
  click(find("sidebar/properties", "Last piece"));
  press(ImGuiKey_Keypad7, "KP_Home");

  const Vec3 last = place_of(editor.selection().back());
  const Vec3 onward = normalise(last - place_of(editor.selection().back() - 1));
  const Vec3 foot{last.x, 0, last.z};
  const Pixel tower = find("palette", "Generators/Plank tower");
  move_to(tower);
  button(true);
  // Like a user, it moves off until the ghost is no longer red.
  for (int nudges = 0; nudges == 0 || (nudges < 8 && desk.tools.ghost && desk.tools.ghost->overlaps); ++nudges) {
    move_to(at(foot + onward * 0.3F + normalise(foot) * (0.05F * static_cast<float>(nudges))));
  }
  button(false);
  press(ImGuiKey_Escape, "Escape");

  click(find("timeline", "play"));
  press(ImGuiKey_Space, "space");
  for (int step = 0; step < 3; ++step) press(ImGuiKey_RightArrow, "Right");
  const Pixel track = find("timeline", "track");
  drag({track + Pixel(200, 0), track - Pixel(20, 0)});

  click(find("toolbar", "Move"));
  const Vec3 aside = cross(onward, {0, 0.05F, 0});
  const Vec3 top = foot + Vec3{0, 2 * last.y, 0};
  drag({at(top), at(top + aside)});
  move_to(at(foot - onward * 0.1F + normalise(foot) * 0.15F));
  press(ImGuiKey_B, "b");
  press(ImGuiKey_Space, "space");

  send({"key", "--repeat", "60", "Right"});  // far enough for the recording to hold a hash

  const auto [document, recording, film] = save_as("run.topple");
  ASSERT_EQ(document.generators.size(), 2);
  ASSERT_EQ(document.bodies.size(), 5060);
  EXPECT_EQ(pieces_of(document, 0).size(), 4999);
  EXPECT_LT(length(narrow(document.bodies[0].start.position) - (last + aside)), 0.005) << "the moved piece";
  EXPECT_EQ(document.generator(1).type, GeneratorType::square_tower);
  EXPECT_LT(length(narrow(document.generator(1).like.start.position) - foot), 0.45);
  ASSERT_EQ(recording.commands.size(), 1);
  EXPECT_TRUE(recording.commands[0].change->shot);

  ASSERT_FALSE(recording.checkpoints.empty());
  const std::vector<double> heights = heights_after_replay("run.topple", recording);
  const double standing = toy_domino.y / 2;
  ASSERT_EQ(heights.size(), 5061) << "with the ball";
  EXPECT_LT(heights[5], 0.8 * standing) << "the run has begun to fall";
  EXPECT_NEAR(heights[2500], standing, 1e-3);
  send({"key", "ctrl+q"});
  EXPECT_EQ(topple->exit_status(), 0);
}

TEST_F(RealWindow, ScreenshotsGoToNewFilesSettingsAreKeptAndQuittingOffersToSave) {
  start({"empty"});
  home.write("topple-001.png", "mine");
  drag({find("palette", "Shapes/Block"), at({1, 0, 2})});
  send({"key", "F12"});
  EXPECT_THAT(topple->line_after("Saved a screenshot as "), HasSubstr("topple-002.png"));
  EXPECT_EQ(home.read("topple-001.png"), "mine");
  EXPECT_EQ(home.read("topple-002.png").substr(1, 3), "PNG");

  send({"key", "t"});
  send({"key", "ctrl+q"});
  send({"key", "Return"});
  send({"type", "block.topple"});
  send({"key", "Return"});
  EXPECT_EQ(topple->exit_status(), 0);
  EXPECT_LT(length(narrow(read_scene_file(home.path("block.topple")).bodies.at(0).start.position) - Vec3{1, 0.5F, 2}),
            0.03);
  EXPECT_TRUE(read_preferences(home.path("config/topple/settings.json")).shows_timings);
}

TEST_F(RealWindow, OneKeyRecordsAndScreenshotsHaveTheirOwnSize) {
  write_capture_settings({.screenshot_size = {501, 401}, .screenshot_is_transparent = true, .recording_fps = 5},
                         home.path("config/topple/capture.json"));
  home.write("ball.topple", R"({"format": "topple-scene", "version": 1, "bodies": [
    {"shape": {"type": "sphere", "radius": 0.5}, "position": [0, 5, 0], "colour": "#ff0000"}]})");
  start({"ball.topple", "--paused"});
  const auto screenshot = [&](const char* key) {
    send({"key", key});
    return read_bitmap(topple->line_after("Saved a screenshot as "));
  };
  send({"key", "F9"});
  const Bitmap window = screenshot("F12");
  EXPECT_EQ(std::tuple(window.width, window.height, window.channels), std::tuple(501, 401, 3));
  EXPECT_LT(window.at(250, 399)[0], 0.3) << "the timeline";
  send({"key", "--repeat", "45", "Right"});
  const Bitmap scene = screenshot("shift+F12");
  EXPECT_EQ(std::tuple(scene.width, scene.height, scene.at(0, 0)[3]), std::tuple(501, 401, 0));
  std::this_thread::sleep_for(std::chrono::milliseconds(500));  // two of the recording's frames
  send({"key", "F9"});
  EXPECT_THAT(topple->line_after("Saved a recording of "), HasSubstr("topple-001.mp4"));
  const std::vector<Image> film = decode_video(home.path("topple-001.mp4"));
  EXPECT_NEAR(film.at(0).size.width, desk.view.size.x, 1.5);
  EXPECT_GT(top_of_red(film.back()), top_of_red(film.front()) + 100);
}

TEST_F(RealWindow, CtrlCClosesTheRecordingAndTheNextStartOffersTheVeryLastEdit) {
  write_capture_settings({.recording_fps = 5}, home.path("config/topple/capture.json"));
  start({"tower:1", "--paused"});
  send({"key", "F9", "a", "ctrl+d", "F5", "a", "ctrl+d", "F5", "F12"});
  topple->line_after("Saved a screenshot as ");
  topple->send_signal(SIGINT);
  EXPECT_FALSE(decode_video(topple->line_after(" s as ")).empty());
  EXPECT_EQ(topple->exit_status(), 128 + SIGINT);

  start({"empty"});
  send({"key", "Return"});
  topple->line_after("Recovered");
  EXPECT_EQ(save_as("four.topple").document.bodies.size(), 4);
  topple->send_signal(SIGTERM);
  EXPECT_EQ(topple->exit_status(), 128 + SIGTERM);
  EXPECT_TRUE(std::filesystem::is_empty(home.path("state/topple/autosave")));
}

TEST(NoDisplay, OneLinePointsToTheCommandsThatNeedNone) {
  const Scratch scratch;
  const Finished finished =
      run_process({"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", TOPPLE_PROGRAM}, scratch.path());
  EXPECT_EQ(finished.status, 1);
  EXPECT_EQ(std::ranges::count(finished.err, '\n'), 1) << finished.err;
  EXPECT_THAT(finished.err, testing::AllOf(HasSubstr("topple render"), HasSubstr("topple simulate")));
}

}  // namespace
}  // namespace topple::app
