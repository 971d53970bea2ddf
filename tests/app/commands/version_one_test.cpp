// tests/scenes/version-1.topple uses every feature of the format's first version. Later versions must open it as it is.
#include <nlohmann/json.hpp>

#include "app/editor/editor.h"
#include "engine/scene/file/scene_file.h"
#include "engine/scene/load.h"
#include "tests/app/commands/command_test.h"

namespace topple {
namespace {

using testing::HasSubstr;

const std::string file = TOPPLE_SOURCE_DIR "/tests/scenes/version-1.topple";

class VersionOne : public CommandTest {
 protected:
  nlohmann::json report_of(const std::string& source, const std::string& steps) const {
    succeed({"simulate", source, "--steps", steps, "--report", "report.json", "--particles-out", "particles.csv",
             "--field-line-out", "line.csv"});
    return nlohmann::json::parse(scratch.read("report.json"));
  }
};

TEST_F(VersionOne, OpensWholeAndRunsTheSameAfterItIsSavedAgain) {
  EXPECT_EQ(report_of(file, "70")["bodies"], 79);
  for (const char* kind : {",water,", ",sand,", ",charge,"})
    EXPECT_THAT(scratch.read("particles.csv"), HasSubstr(kind));
  EXPECT_EQ(std::ranges::count(scratch.read("line.csv"), '\n'), 33);

  succeed({"export", file, "-o", "again.topple"});
  EXPECT_EQ(report_of("again.topple", "100")["hash"], report_of(file, "100")["hash"]);
  const Project original = load_project(file);
  const Project again = load_project(scratch.path() + "/again.topple");
  EXPECT_TRUE(again.film == original.film);
  EXPECT_TRUE(again.document == original.document);
  EXPECT_EQ(format_project(again), format_project(original));
}

TEST_F(VersionOne, GivesTheSameBitsAfterARewindToAnyMoment) {
  const std::unique_ptr<Backend> backend = open_cpu_backend(2);
  app::Editor editor(*backend, load_project(file), {.source = file}, {});
  const auto hash_at_the_end = [&] {
    while (editor.timeline().step() < 100) editor.single_step();
    return editor.simulation().hash();
  };
  const std::uint64_t first = hash_at_the_end();
  for (const int step : {94, 55, 5}) {
    editor.scrub(step);
    editor.advance(1);  // a paused editor keeps a snapshot
    editor.advance(1);
    EXPECT_EQ(hash_at_the_end(), first) << step;
    editor.scrub(step + 1);
    EXPECT_EQ(hash_at_the_end(), first) << step;
  }
}

TEST_F(VersionOne, SaysWhatAGltfLeavesOut) {
  const Finished finished = attempt({"export", file, "--steps", "2", "-o", "run.glb"});
  EXPECT_EQ(finished.status, 0);
  EXPECT_THAT(finished.err, HasSubstr("no water, sand, fields or charges"));
}

TEST_F(VersionOne, MakesAVideoOfPhotos) {
  succeed({"render", file, "--size", "64x36", "--fps", "2", "--motion-blur", "0", "--samples", "1", "-o", "film.mp4"});
  EXPECT_THAT(scratch.read("film.mp4"), HasSubstr("avc1"));
}

}  // namespace
}  // namespace topple
