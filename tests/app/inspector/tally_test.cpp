#include "app/inspector/tally.h"

#include <gtest/gtest.h>

#include <random>

namespace topple {
namespace {

StepProfile step_of(std::initializer_list<TimedSpan> spans, float cost_ms = 0) {
  StepProfile profile;
  for (const TimedSpan& span : spans) profile.append(span, cost_ms);
  return profile;
}

TEST(Tally, LaunchesOfOneKernelShareARowUnderTheirStage) {
  Tally tally("step", 10);
  tally.add_step(
      step_of({{"find", "pad", 0, 1}, {"solve", "push", 1, 2}, {"solve", "move", 3, 1}, {"solve", "push", 4, 3}}));
  tally.add_step(step_of({{"solve", "push", 0, 2}}));
  const Figures step = tally.figures();
  const Figures& push = step.parts.at(1).parts.at(0);
  EXPECT_EQ(push.name, "push");
  EXPECT_EQ((std::array<double, 3>{push.calls, push.mean_ms, push.last_ms}), (std::array{1.5, 3.5, 2.0}));
  EXPECT_EQ(step.part("solve")->mean_ms, 4);
  EXPECT_FLOAT_EQ(push.share, 3.5F / 4.5F);
}

TEST(Tally, IdleTimeGoesToTheGapsLessWhatTheTimersCost) {
  Tally tally("step", 10);
  tally.add_step(step_of({{"s", "a", 0, 1}, {"s", "b", 4, 1}, {"s", "c", 5.25F, 1}}, 0.5F));
  const Figures step = tally.figures();
  EXPECT_EQ(step.part("s")->mean_ms, 3);
  EXPECT_EQ(step.part("s")->part("b")->gap_ms, 2.5);
  EXPECT_EQ(step.part("gaps")->mean_ms, 2.5);
  EXPECT_EQ(step.part("timers")->mean_ms, 0.75);
  EXPECT_EQ(step.mean_ms, 6.25);
}

TEST(Tally, ARareKernelCountsAsNothingInOtherStepsAndLeavesWithTheWindow) {
  Tally tally("step", 4);
  const auto add_usual = [&](int steps) {
    for (int i = 0; i < steps; ++i) tally.add_step(step_of({{"s", "usual", 0, 1}}));
  };
  add_usual(9);
  tally.add_step(step_of({{"s", "rare", 0, 8}}));
  const Figures rare = tally.figures().parts[0].parts.at(1);
  EXPECT_EQ((std::array{rare.mean_ms, rare.p50_ms, rare.p99_ms}), (std::array{2.0F, 0.0F, 8.0F}));
  add_usual(4);
  EXPECT_EQ(tally.figures().parts[0].parts.size(), 1);
}

TEST(Tally, PhasesDivideTheirKernelsTime) {
  constexpr std::array names{"first", "unused", "last"};
  Tally tally("step", 4);
  tally.add_step(
      step_of({{.stage = "s", .name = "k", .ms = 8, .phase_names = names, .phase_shares = {0.25F, 0, 0.75F}}}));
  const Figures kernel = tally.figures().parts[0].parts.at(0);
  EXPECT_EQ(kernel.parts.size(), 2);
  EXPECT_EQ(kernel.part("last")->mean_ms, 6);
}

TEST(TimeChange, IsSeldomClearByChanceEvenWhenNeighbouringStepsAreAlike) {
  std::mt19937 random(5);
  const auto capture = [&](float base_ms) {
    Tally tally("step", 320);
    float wander = 0;
    for (int i = 0; i < 320; ++i) {
      wander = 0.8F * wander + static_cast<float>(random() % 1000) * 1e-4F;
      tally.add_parts(std::array{TimedSpan{.name = "k", .ms = base_ms + wander}});
    }
    return tally.figures();
  };
  int false_alarms = 0;
  for (int trial = 0; trial < 100; ++trial) {
    false_alarms += change_from(capture(1), capture(1)).is_clear() ? 1 : 0;
    EXPECT_TRUE(change_from(capture(1), capture(1.1F)).is_clear());
  }
  EXPECT_LE(false_alarms, 10);
}

}  // namespace
}  // namespace topple
