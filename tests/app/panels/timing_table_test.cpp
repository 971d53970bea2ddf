#include "app/panels/timing_table.h"

#include <gtest/gtest.h>

namespace topple::app {
namespace {

TEST(TimingTable, LaunchesOfOneKernelShareARowUnderTheirStage) {
  TimingTable table;
  table.add(
      {.ms = 8,
       .spans = {{"find", "pad", 0, 1}, {"solve", "push", 1, 2}, {"solve", "move", 3, 1}, {"solve", "push", 4, 3}}});
  ASSERT_EQ(table.stages().size(), 2);
  const TimingTable::Stage& solve = table.stages()[1];
  EXPECT_EQ(solve.ms, 6);
  ASSERT_EQ(solve.kernels.size(), 2);
  EXPECT_EQ(solve.kernels[0].name, "push");
  EXPECT_EQ(solve.kernels[0].ms, 5);
  EXPECT_EQ(solve.kernels[0].calls, 2);
}

TEST(TimingTable, ASpikeIsDampedAndALastingChangeIsFollowed) {
  TimingTable table;
  const auto add = [&](int steps, float ms) {
    for (int i = 0; i < steps; ++i) table.add({.ms = ms, .spans = {{"solve", "push", 0, ms}}});
    return table.stages()[0].kernels[0].ms;
  };
  EXPECT_NEAR(add(50, 1), 1, 1e-5);
  EXPECT_LT(add(1, 10), 2);
  EXPECT_NEAR(add(120, 10), 10, 0.1);
}

}  // namespace
}  // namespace topple::app
