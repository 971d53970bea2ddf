#include "app/measure/sample_log.h"

#include <gtest/gtest.h>

#include "app/measure/scale.h"
#include "engine/io/csv.h"

namespace topple::app {
namespace {

Sample sample_at(int step, double kinetic) {
  return {step, {.kinetic = kinetic, .potential = 0.1}, {{.position = {1.0 * step, 0, 0}}}};
}

SampleLog log_to(int last) {
  SampleLog log;
  log.follow(std::array{7}, true);
  for (int step = 0; step <= last; ++step) log.add(sample_at(step, step));
  return log;
}

TEST(SampleLog, ARewindKeepsTheFutureUntilTheRunBranches) {
  SampleLog log = log_to(100);
  log.add(sample_at(40, 40));
  log.add(sample_at(41, 41));
  EXPECT_EQ(log.step(), 41);
  EXPECT_EQ(log.between(0, 100).size(), 101);
  log.add(sample_at(42, -1));
  const std::vector<LogEntry> entries = log.between(0, 100);
  ASSERT_EQ(entries.size(), 43);
  EXPECT_EQ(entries.back().totals.kinetic, -1);
  EXPECT_EQ(log.trails(0, 100).size(), 42);
}

TEST(SampleLog, ATestChargeKeepsItsMotionThroughARewindAndIsNamedInTheCsv) {
  SampleLog log;
  log.add(sample_at(0, 0));
  log.add(sample_at(1, 1));
  log.add_charge(3, {{1, 2, 3}, {4, 5, 6}});
  log.add(sample_at(1, 1));
  EXPECT_TRUE(log.csv(1, 0.5).ends_with(",charge 3,1,2,3,4,5,6,0,0,0\n"));
}

TEST(SampleLog, ATrailEndsAtTheMomentShownAndSkipsWhatWasNotRecorded) {
  SampleLog log = log_to(10);
  log.add(sample_at(20, 20));
  log.add(sample_at(21, 21));
  EXPECT_EQ(log.trails(2, 6).back().to.x, 6);
  EXPECT_EQ(log.trails(0, 21).size(), 11);
}

TEST(SampleLog, ItsCsvHasARowForEachStepSoFarWithNumbersThatReadBackExactly) {
  SampleLog log = log_to(5);
  log.follow({}, false);
  log.add({6, {.kinetic = 1.0 / 3}});
  log.add({7});
  const auto rows = parse_csv(log.csv(6, 0.25));
  ASSERT_EQ(rows.size(), 8);
  for (const auto& row : rows) EXPECT_EQ(row.size(), 22);
  EXPECT_EQ(rows[3][1], "0.5");
  EXPECT_EQ(rows[3][5], "2.1");
  EXPECT_EQ(rows[3][12], "7");
  EXPECT_EQ(std::stod(rows[7][2]), 1.0 / 3);
  EXPECT_EQ(rows[7][12], "");
}

TEST(Scale, ItTakesRoundValuesAndHoldsStillWhileThePeakWavers) {
  Scale scale;
  scale.fit(3100);
  EXPECT_EQ(scale.top, 5000);
  scale.fit(1200);
  EXPECT_EQ(scale.top, 5000);
  scale.fit(0.15F);
  EXPECT_EQ(with_unit(scale.top, "Pa"), "200 mPa");
  EXPECT_EQ(with_unit(-999.9, "N"), "-1 kN");
}

}  // namespace
}  // namespace topple::app
