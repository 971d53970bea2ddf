// Drives the real window, on an X server of its own, with real mouse and key events.
#include <gmock/gmock.h>

#include <algorithm>
#include <reproc++/reproc.hpp>

#include "app/panels/timing_overlay.h"
#include "app/render/scene_layout.h"
#include "engine/scene/file/scene_file.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace topple::app {
namespace {

using testing::HasSubstr;

constexpr reproc::milliseconds patience{240'000};

/// A program that runs beside the test, and is ended with it.
class Running {
 public:
  Running(const std::vector<std::string>& words, const std::string& folder, reproc::stream stream) : stream_(stream) {
    reproc::options options;
    options.working_directory = folder.c_str();
    options.redirect.err.type = stream == reproc::stream::err ? reproc::redirect::pipe : reproc::redirect::discard;
    options.stop = {{reproc::stop::terminate, reproc::milliseconds(5000)}, {reproc::stop::kill, patience}};
    if (const std::error_code error = process_.start(words, options)) throw std::system_error(error, words.front());
  }

  /// Waits for a line with `marker` in it, and returns what follows the marker.
  std::string line_after(std::string_view marker) {
    std::string line = next_line();
    while (line.find(marker) == std::string::npos) line = next_line();
    return line.substr(line.find(marker) + marker.size());
  }

  int exit_status() { return process_.wait(patience).first; }

 private:
  std::string next_line() {
    const std::size_t start = heard_.size();
    for (std::uint8_t byte = 0; byte != '\n'; heard_ += static_cast<char>(byte)) {
      const int event = stream_ == reproc::stream::err ? reproc::event::err : reproc::event::out;
      if (process_.poll(event, patience).first == 0 || process_.read(stream_, &byte, 1).second) {
        throw std::runtime_error("the program fell silent after: " + heard_);
      }
    }
    return heard_.substr(start, heard_.size() - start - 1);
  }

  reproc::process process_;
  reproc::stream stream_;
  std::string heard_;
};

class RealWindow : public testing::Test {
 protected:
  RealWindow() { topple.line_after("window is open"); }

  void send(std::vector<std::string> events) const {
    events.insert(events.begin(), {"env", display, "xdotool"});
    const Finished finished = run_process(events, scratch.path());
    ASSERT_EQ(finished.status, 0) << finished.err;
  }

  /// The window gives each press of a key a frame of its own, so this lets a menu appear however slow the machine.
  void pass_frames() const { send({"key", "F5", "F5", "F5"}); }

  void drag_block_in() const {
    send({"mousemove", "62", "100", "mousedown", "1", "mousemove", "200", "300", "mousemove", "300", "420", "mouseup",
          "1"});
  }

  /// Saves until there is a body for which `is_there` holds, and returns its state; or, after many saves, the last.
  BodyState wait_for(bool (*is_there)(const BodyState&)) {
    BodyState state;
    for (int tries = 0; tries < 200; ++tries) {
      send({"key", "ctrl+s"});
      const Scene scene = read_scene_file(topple.line_after("Saved the scene as "));
      if (scene.bodies.empty()) continue;
      state = scene.bodies[0].start;
      if (is_there(state)) break;
    }
    return state;
  }

  Scratch scratch;
  Running server{{"Xvfb", "-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp", "-noreset"},
                 scratch.path(),
                 reproc::stream::out};
  std::string display = "DISPLAY=:" + server.line_after("");
  Running topple{{"env", "-u", "WAYLAND_DISPLAY", display, TOPPLE_PROGRAM, "empty", "--size", "800x600", "--backend",
                  "cpu", "--threads", "1"},
                 scratch.path(),
                 reproc::stream::err};
};

bool rests(const BodyState& state) { return state.position.y < 0.501 && length(state.velocity) < 1e-3F; }

TEST_F(RealWindow, ABlockDraggedFromThePaletteRestsUnderTheCursorAndCanBeLifted) {
  drag_block_in();
  const BodyState block = wait_for(rests);
  EXPECT_NEAR(block.position.y, 0.5, 0.002);
  EXPECT_LT(length(block.velocity), 1e-3);
  const Camera camera = opening_camera(subject_of({}, {}), 1, share_beside_overlay * 800 / 600);
  const glm::vec2 foot = camera.project(narrow(block.position) - Vec3{0, 0.5F, 0}, 800.0F / 600);
  EXPECT_NEAR(400 + 400 * foot.x, 300, 1.5);
  EXPECT_NEAR(300 - 300 * foot.y, 420, 1.5);

  send({"mousemove", "300", "405", "mousedown", "1", "mousemove", "300", "150"});
  EXPECT_GT(wait_for([](const BodyState& state) { return state.position.y > 2; }).position.y, 2);
  send({"mouseup", "1", "key", "ctrl+q"});
  EXPECT_EQ(topple.exit_status(), 0);
}

TEST_F(RealWindow, ScreenshotsGoToNewFilesAndQuittingOffersToSave) {
  scratch.write("topple-001.png", "mine");
  drag_block_in();
  send({"key", "F12"});
  EXPECT_THAT(topple.line_after("Saved a screenshot as "), HasSubstr("topple-002.png"));
  EXPECT_EQ(scratch.read("topple-001.png"), "mine");
  EXPECT_EQ(scratch.read("topple-002.png").substr(1, 3), "PNG");

  send({"key", "ctrl+q", "Return"});
  EXPECT_EQ(read_scene_file(topple.line_after("Saved the scene as ")).bodies.size(), 1);
  EXPECT_EQ(topple.exit_status(), 0);
}

TEST_F(RealWindow, ATypedSceneOpensOnceUnsavedWorkIsDiscarded) {
  drag_block_in();
  send({"mousemove", "44", "24", "click", "1"});
  pass_frames();
  send({"mousemove", "300", "75", "click", "1"});
  pass_frames();
  send({"type", "tower:3"});
  for (const char* key : {"Return", "d", "ctrl+s"}) {
    send({"key", key});
    pass_frames();
  }
  EXPECT_EQ(read_scene_file(topple.line_after("Saved the scene as ")).bodies.size(), 3);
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
