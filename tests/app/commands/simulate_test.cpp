#include <map>
#include <nlohmann/json.hpp>

#include "engine/io/csv.h"
#include "tests/app/commands/command_test.h"

namespace topple {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::MatchesRegex;

constexpr std::string_view falling_ball = R"({"format": "topple-scene", "version": 1, "settings": {"dt": 0.125},
  "bodies": [{"name": "=a, \"b\"", "shape": {"type": "sphere", "radius": 1}, "position": [0.1, 100, 0]}]})";

class Simulate : public CommandTest {
 protected:
  json report(std::vector<std::string> words) const {
    words.insert(words.begin(), {"simulate", "--report", "report.json"});
    succeed(words);
    return json::parse(scratch.read("report.json"));
  }
};

TEST_F(Simulate, StatesComeEveryKStepsAndAtTheLast) {
  scratch.write("ball.topple", falling_ball);
  succeed({"simulate", "ball.topple", "--seconds", "1", "--state-every", "3", "--state-out", "s.csv"});
  EXPECT_TRUE(scratch.read("s.csv").starts_with("step,time,id,name,x,y,z,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz,asleep\n"));
  const auto rows = parse_csv(scratch.read("s.csv"));
  ASSERT_EQ(rows.size(), 5);
  EXPECT_THAT(rows[1], ElementsAre("0", "0", "0", "'=a, \"b\"", "0.1", "100", "0", "0", "0", "0", "1", "0", "0", "0",
                                   "0", "0", "0", "0"));
  EXPECT_THAT((std::array{rows[2][0], rows[3][0], rows[4][0], rows[4][1]}), ElementsAre("3", "6", "8", "1"));
  EXPECT_NEAR(std::stod(rows[4][12]), -9.81, 1e-3);
}

TEST_F(Simulate, TheReportHasTimesCountsAndKernelsWithTheTimersOff) {
  const json found = report({"pyramid:3", "--steps", "20", "--backend", "cpu"});
  EXPECT_EQ(found["backend"], "cpu");
  EXPECT_EQ(found["bodies"], 6);
  EXPECT_EQ(found["steps"], 20);
  EXPECT_EQ(found["stats"]["awake_bodies"], 6);
  EXPECT_GT(found["memory_bytes"], 0);
  EXPECT_THAT(found["hash"].get<std::string>(), MatchesRegex("[0-9a-f]{16}"));
  EXPECT_LE(found["step_ms"]["p50"], found["step_ms"]["max"]);
  ASSERT_GE(found["kernels"].size(), 8);
  EXPECT_GT(found["kernels"][0]["calls"], 0);
  EXPECT_NE(found["kernels"][0]["stage"], "");
}

TEST_F(Simulate, NoWayOfRunningChangesTheHash) {
  const json hash = report({"mixed:1", "--steps", "90"})["hash"];
  EXPECT_EQ(report({"mixed:1", "--steps", "90", "--backend", "cpu", "--threads", "1", "--tiny-buffers"})["hash"], hash);
  EXPECT_EQ(report({"mixed:1", "--steps", "90", "--timers", "stages", "--launch", "plain"})["hash"], hash);
  succeed({"export", "mixed:1", "-o", "copy.topple"});
  EXPECT_EQ(report({"copy.topple", "--steps", "90"})["hash"], hash);
  EXPECT_NE(report({"mixed:1", "--steps", "91"})["hash"], hash);
}

TEST_F(Simulate, TheTraceHoldsEachStepWithItsKernelsInside) {
  succeed({"simulate", "pyramid:3", "--steps", "4", "--trace", "trace.json"});
  const json trace = json::parse(scratch.read("trace.json"));
  int steps = 0;
  int spans = 0;
  double step_end = 0;
  for (const json& event : trace["traceEvents"]) {
    if (event["ph"] != "X") continue;
    const double end = event["ts"].get<double>() + event["dur"].get<double>();
    if (event["name"] == "step") step_end = end;
    ++(event["name"] == "step" ? steps : spans);
    EXPECT_LE(end, step_end + 1) << event;
  }
  EXPECT_EQ(steps, 4);
  EXPECT_GT(spans, 4 * 8);
}

TEST_F(Simulate, EachTraceEventHasTheFieldsOfItsKindAndNoneOverlapsAnotherOnItsThread) {
  succeed({"simulate", "pyramid:3", "--steps", "4", "--trace", "trace.json"});
  const json trace = json::parse(scratch.read("trace.json"));
  std::map<int, double> ends;
  std::map<std::string, int> seen;
  for (const json& event : trace["traceEvents"]) {
    ++seen[event.at("name")];
    ASSERT_TRUE(event.at("pid").is_number_integer() && event.at("tid").is_number_integer()) << event;
    ASSERT_TRUE(event.at("args").is_object()) << event;
    if (event["ph"] == "M") {
      EXPECT_THAT(event["name"].get<std::string>(), MatchesRegex("(process|thread)_(name|sort_index)"));
    } else if (event["ph"] == "C") {
      EXPECT_TRUE(event.at("ts").is_number() && event["args"].front().is_number()) << event;
    } else {
      EXPECT_EQ(event["ph"], "X");
      EXPECT_GE(event.at("dur"), 0);
      double& end = ends[event["tid"]];
      EXPECT_GE(event.at("ts"), end - 1e-4) << event;
      end = event["ts"].get<double>() + event["dur"].get<double>();
    }
  }
  EXPECT_EQ(seen["thread_name"], ends.size());
  EXPECT_EQ(seen["contacts"], 4);
}

TEST_F(Simulate, InTheTableOfKernelsTheStagesGapsAndTimersAddUpToTheStep) {
  succeed({"simulate", "pyramid:3", "--steps", "4", "--kernels-out", "k.csv"});
  const auto rows = parse_csv(scratch.read("k.csv"));
  constexpr int mean_ms = 6;
  ASSERT_EQ(rows.at(0).at(mean_ms), "mean_ms");
  double sum = 0;
  for (const auto& row : std::span(rows).subspan(2)) {
    ASSERT_EQ(row.size(), rows[0].size());
    if (row[2].empty()) sum += std::stod(row[mean_ms]);
  }
  EXPECT_NEAR(sum / std::stod(rows.at(1)[mean_ms]), 1, 1e-3);
}

TEST_F(Simulate, APipeGetsTheBackEndAndNoProgress) {
  const Finished finished = attempt({"simulate", "tower:2", "--steps", "0"});
  EXPECT_THAT(finished.err, MatchesRegex("topple: running on (cpu|cuda) [^\r\n]*\n"));
  EXPECT_THAT(finished.out, HasSubstr("2 bodies, 0 steps"));
}

TEST_F(Simulate, ABadOutputIsRefusedBeforeTheRunAndHarmsNoFile) {
  scratch.write("ball.topple", falling_ball);
  scratch.write("s.csv", "earlier");
  EXPECT_THAT(refusal({"simulate", "ball.topple", "--state-out", "s.csv", "--report", "no/r.json"}),
              HasSubstr("no/r.json: cannot write"));
  EXPECT_THAT(refusal({"simulate", "ball.topple", "--report", "./ball.topple"}), HasSubstr("is already the scene"));
  EXPECT_THAT(refusal({"simulate", "tower", "--report", "a", "--trace", "a"}), HasSubstr("another output"));
  EXPECT_EQ(scratch.read("s.csv"), "earlier");
  EXPECT_EQ(scratch.file_count(), 2);
}

TEST_F(Simulate, AFullDiskIsAFailureButNotBadInput) {
  const Finished finished = attempt({"simulate", "tower:2", "--steps", "1", "--report", "/dev/full"});
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.err, HasSubstr("/dev/full: cannot write: No space left"));
}

}  // namespace
}  // namespace topple
