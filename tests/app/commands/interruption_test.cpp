// However a command is cut short, an older file is whole, and nothing is left beside it.
#include "app/capture/image.h"
#include "tests/app/commands/command_test.h"
#include "tests/support/running.h"

namespace topple {
namespace {

using testing::HasSubstr;
using Words = std::vector<std::string>;

class Interruption : public CommandTest {
 protected:
  Interruption() { app::write_png({{1, 1}, {0, 0, 255}}, scratch.path("blue.png")); }

  /// A command's last word is its output, which is there already.
  Words prepare(Words before, const Words& command) {
    std::filesystem::remove(scratch.path(output));
    output = command.back();
    scratch.write(output, "older");
    before.emplace_back(TOPPLE_PROGRAM);
    before.insert(before.end(), command.begin(), command.end());
    before.insert(before.end(), {"--backend", "cpu", "--threads", "1"});
    return before;
  }

  void expect_no_trace() const {
    EXPECT_EQ(scratch.read(output), "older") << output;
    EXPECT_EQ(scratch.file_count(), 2) << output;
  }

  std::string output = "none";
};

TEST_F(Interruption, ByASignalLeavesTheOlderFile) {
  const std::vector<Words> commands{
      {"simulate", "tower:2", "--steps", "99999999", "--state-every", "100", "--state-out", "a.csv"},
      {"simulate", "tower:2", "--steps", "99999999", "--report", "a.json"},
      {"export", "tower:2", "--steps", "999999", "--fps", "1", "-o", "a.glb"},
      {"bench", "tower:2", "--steps", "99999999", "--csv", "a.csv"},
      {"paint", "pile:8", "blue.png", "-o", "a.topple"},
      {"render", "tower:2", "--steps", "99999999", "--size", "32x32", "-o", "a.png"}};
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    for (const Words& command : commands) {
      Running topple(prepare({"env", "--default-signal"}, command), scratch.path(), reproc::stream::err);
      topple.line_after("running on");
      topple.send_signal(signal);
      EXPECT_EQ(topple.exit_status(), 128 + signal) << command[0];
      expect_no_trace();
    }
  }
}

TEST_F(Interruption, ByALackOfRoomNamesTheFileAndLeavesTheOlderOne) {
  const std::vector<Words> commands{{"simulate", "tower:2", "--state-every", "1", "--state-out", "a.csv"},
                                    {"simulate", "tower:2", "--steps", "1", "--report", "a.json"},
                                    {"simulate", "tower:2", "--steps", "1", "--trace", "a.json"},
                                    {"export", "tower:2", "-o", "a.topple"},
                                    {"export", "tower:2", "--steps", "1", "-o", "a.glb"},
                                    {"mesh", "marble-funnel:1", "--name", "funnel", "-o", "a.obj"},
                                    {"bench", "tower:2", "--steps", "1", "--csv", "a.csv"},
                                    {"paint", "tower:2", "blue.png", "-o", "a.topple"},
                                    {"render", "tower:2", "--steps", "0", "--size", "32x32", "-o", "a.png"}};
  for (const Words& command : commands) {
    // Mesa would leave pieces of its shader cache.
    const Finished finished = run_process(
        prepare({"env", "MESA_SHADER_CACHE_DISABLE=true", "prlimit", "--fsize=50"}, command), scratch.path());
    EXPECT_EQ(finished.status, 1) << finished.err;
    EXPECT_THAT(finished.err, HasSubstr(output + ": cannot write"));
    expect_no_trace();
  }
}

TEST_F(Interruption, ByAClosedPipeLeavesTheOlderFile) {
  const Words command{"simulate", "tower:2",     "--steps",     "99999999", "--state-every",
                      "1",        "--state-out", "/dev/stdout", "--report", "a.json"};
  EXPECT_EQ(run_process(prepare({"sh", "-c", R"("$@" | head -c 4)", "sh"}, command), scratch.path()).out, "step");
  expect_no_trace();
}

TEST_F(Interruption, OfTheMessagesAloneCostsNoResult) {
  const Words command{"export", "tower:2", "--steps", "1", "-o", "a.glb"};
  EXPECT_EQ(run_process(prepare({"sh", "-c", R"("$@" 2>/dev/full)", "sh"}, command), scratch.path()).status, 0);
  EXPECT_EQ(scratch.read(output).substr(0, 4), "glTF");
}

}  // namespace
}  // namespace topple
