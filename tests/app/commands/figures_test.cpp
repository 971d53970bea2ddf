#include <gtest/gtest.h>

#include <cmath>
#include <numeric>

#include "app/commands/bench_suite.h"
#include "app/commands/timing.h"

namespace topple {
namespace {

TEST(StepTimes, LeaveOutTheFirstTenStepsOfALongerRun) {
  std::vector<float> ms(210);
  std::iota(ms.rbegin(), ms.rend(), 1.0F);
  const StepTimes times = summarise(ms);
  EXPECT_EQ((std::array{times.mean, times.p50, times.p99, times.max}), (std::array{100.5, 100.0, 198.0, 200.0}));
  EXPECT_EQ(summarise({1, 3}).mean, 2);
}

TEST(Quality, CoversDynamicBodiesAndUnbrokenJoints) {
  const Scene scene{.bodies = {{}, {}, {.motion = Motion::fixed}}, .joints = {{.a = 0, .anchor = {1, 0, 0}}}};
  const std::array<BodyState, 3> states{{{.rotation = turn_about({0, 1, 0}, radians(180))},
                                         {.position = {3, 4, 0}, .velocity = {0, 0, 2}},
                                         {.position = {0, 99, 0}}}};
  const Quality quality = measure_quality(scene, states, {false});
  EXPECT_EQ(quality.drift, 5);
  EXPECT_EQ(quality.mean_y, 2);
  EXPECT_DOUBLE_EQ(quality.rms_speed, std::sqrt(2));
  EXPECT_NEAR(quality.joint_gap, 2, 1e-6);
  EXPECT_EQ(measure_quality(scene, states, {true}).joint_gap, 0);
}

TEST(Quality, AnExplodedRunPassesNoGate) {
  const std::array<BodyState, 2> states{{{.position = {std::nan(""), 0, 0}}, {}}};
  EXPECT_FALSE(holds({}, measure_quality({.bodies = {{}, {}}}, states, {})));
  EXPECT_TRUE(holds({}, {}));
}

}  // namespace
}  // namespace topple
