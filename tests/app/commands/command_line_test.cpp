#include "engine/io/csv.h"
#include "engine/scene/library.h"
#include "tests/app/commands/command_test.h"

namespace topple {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using CommandLine = CommandTest;
using Bench = CommandTest;

TEST_F(CommandLine, AMistakeInUsageGetsOneLineThatPointsTheWay) {
  EXPECT_THAT(refusal({"simulat", "pile"}), HasSubstr(R"(did you mean "simulate"?)"));
  EXPECT_THAT(refusal({"simulate", "pile", "--step", "5"}), HasSubstr(R"(did you mean "--steps"?)"));
  EXPECT_THAT(refusal({"simulate", "pile", "tower"}), HasSubstr(R"("tower" is one argument too many)"));
  EXPECT_THAT(refusal({"--backend", "cpu", "simulate", "pile"}), HasSubstr("the command comes first"));
  EXPECT_THAT(refusal({"simulate"}), HasSubstr("SCENE is required"));
  EXPECT_THAT(refusal({"simulate", "pile", "--steps", "-1"}), HasSubstr("--steps: \"-1\" is not a whole number"));
  EXPECT_THAT(refusal({"simulate", "pile", "--seconds", "nan"}), HasSubstr("--seconds"));
  EXPECT_THAT(refusal({"simulate", "pile", "--seconds", "1e8"}), HasSubstr("--seconds"));
  EXPECT_THAT(refusal({"simulate", "pile", "--steps", "1", "--seconds", "1"}), HasSubstr("excludes"));
  EXPECT_THAT(refusal({"simulate", "pile", "--backend", "gpu"}), HasSubstr("--backend"));
  EXPECT_THAT(refusal({"simulate", "pile", "--state-every", "2"}), HasSubstr("--state-out"));
  EXPECT_THAT(refusal({"simulate", "two\nlines.topple"}), HasSubstr("lines.topple: cannot read"));
}

TEST_F(CommandLine, ScenesListsEveryBuiltIn) {
  const std::string list = succeed({"scenes"});
  for (const BuiltInScene& scene : built_in_scenes()) EXPECT_THAT(list, HasSubstr(std::string(scene.summary)));
}

TEST_F(CommandLine, DoctorCoversEachPartOfTheMachine) {
  EXPECT_THAT(succeed({"doctor"}), ContainsRegex("\nCPU +[0-9]+ thread.*\nGPU +.*\nOpenGL +.*\nffmpeg +"));
}

TEST_F(CommandLine, TheProgramStartsWithAnEmptyEnvironment) {
  EXPECT_THAT(run_process({"env", "-i", TOPPLE_PROGRAM, "--version"}, scratch.path()).out, HasSubstr("topple 0."));
}

TEST_F(CommandLine, ExportAppliesOverridesAndRefusesOtherFormats) {
  succeed({"export", "tower:2", "--substeps", "7", "--sleep", "on", "-o", "A.TOPPLE"});
  EXPECT_THAT(scratch.read("A.TOPPLE"), HasSubstr(R"("substeps": 7, "sleep": true)"));
  EXPECT_THAT(refusal({"export", "tower:2", "-o", "a.obj"}), HasSubstr("must end in .topple"));
}

TEST_F(Bench, WritesARowForEachSceneAndJudgesThoseWithAGate) {
  succeed({"bench", "heavy", "tower:2", "--csv", "auto.csv"});
  succeed({"bench", "heavy", "--substeps", "1", "--csv", "one.csv"});
  const auto rows = parse_csv(scratch.read("auto.csv"));
  ASSERT_EQ(rows.size(), 3);
  EXPECT_EQ(rows[0].back(), "gate");
  EXPECT_EQ(rows[1].back(), "holds");
  EXPECT_EQ(rows[2].back(), "");
  EXPECT_EQ(parse_csv(scratch.read("one.csv")).at(1).back(), "fails");
}

TEST_F(Bench, ComparesWithTheMatchingRowOfAnEarlierRun) {
  succeed({"bench", "tower:2", "--steps", "20", "--csv", "old.csv"});
  EXPECT_THAT(succeed({"bench", "tower:2", "tower:3", "--steps", "20", "--compare", "old.csv", "--csv", "old.csv"}),
              ContainsRegex("x as fast, same hash\ntower:3.*no such row before"));
}

TEST_F(Bench, RefusesBadInputBeforeAnySceneRuns) {
  EXPECT_THAT(refusal({"bench", "tower:2", "towr"}), HasSubstr(R"(did you mean "tower"?)"));
  scratch.write("old.csv", "scene,substeps,steps,hash,mean_ms\ntower:2,auto,600,0,fast\n");
  EXPECT_THAT(refusal({"bench", "tower:2", "--compare", "old.csv"}), HasSubstr("old.csv: row 2: mean_ms"));
}

}  // namespace
}  // namespace topple
