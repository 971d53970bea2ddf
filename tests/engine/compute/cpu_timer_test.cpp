// A busy machine can only add time, so these tests set no upper bounds. Planted time that is found in its own span,
// in a step whose spans add up, is in no other.
#include <gtest/gtest.h>

#include <thread>

#include "engine/compute/cpu_executor.h"
#include "tests/support/planted_time.h"

namespace topple {
namespace {

struct Sleep {
  void operator()(float ms) const { std::this_thread::sleep_for(std::chrono::duration<float, std::milli>(ms)); }
};

class CpuTimers : public testing::Test {
 protected:
  CpuTimers() { run.set_timing(TimerLevel::kernels, LaunchMode::graph); }

  ThreadPool pool{2};
  CpuExecutor run{pool};
};

TEST_F(CpuTimers, ASlowKernelLandsOnItsOwnRow) {
  const StepProfile profile = profile_planted<Sleep>(run, planted_ms);
  EXPECT_EQ(profile.spans.at(1).name, "suspect");
  EXPECT_EQ(profile.spans[1].items, planted_items);
  EXPECT_GE(profile.spans[1].ms, planted_ms);
  EXPECT_NEAR(sum_of_parts(profile) / profile.ms, 1, 1e-4);
}

TEST_F(CpuTimers, AStallLandsOnTheGap) {
  const StepProfile profile = profile_planted<Sleep>(run, 0, [] { Sleep{}(planted_ms); });
  EXPECT_GE(profile.spans.at(1).gap_ms + profile.timer_ms, planted_ms);
  EXPECT_NEAR(sum_of_parts(profile) / profile.ms, 1, 1e-4);
}

TEST_F(CpuTimers, EachPhaseGetsItsTime) {
  const TimedSpan span = profile_phases<Sleep>(run).spans.at(0);
  EXPECT_GE(span.phase_shares[0] * span.ms, 0.24F * planted_ms);
  EXPECT_GE(span.phase_shares[1] * span.ms, 0.74F * planted_ms);
  EXPECT_EQ(span.phase_shares[2], 0);
}

TEST_F(CpuTimers, ALaunchBetweenStepsComesWithTheNextStep) {
  const Buffer<int> halt(run, 1);
  run.for_each("outsider", {7}, [](int) {});
  run.submit({[&] { run.for_each("insider", {1}, [](int) {}); }, 0, halt.data(), halt.data(), sizeof(int)});
  const StepProfile profile = run.take_finished(true)->profile;
  EXPECT_EQ(profile.spans.size(), 1);
  EXPECT_EQ(profile.before.at(0).items, 7);
  EXPECT_LT(profile.before[0].start_ms, 0);
}

TEST_F(CpuTimers, TheStageLevelHasASpanForEachStageAndOffHasNone) {
  run.set_timing(TimerLevel::stages, LaunchMode::graph);
  const StepProfile profile = profile_planted<Sleep>(run, planted_ms);
  ASSERT_EQ(profile.spans.size(), 2);
  EXPECT_GE(profile.spans[1].ms, planted_ms);
  run.set_timing(TimerLevel::off, LaunchMode::graph);
  EXPECT_TRUE(profile_planted<Sleep>(run, 0).spans.empty());
}

}  // namespace
}  // namespace topple
