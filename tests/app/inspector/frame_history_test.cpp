#include "app/inspector/frame_history.h"

#include <gtest/gtest.h>

namespace topple {
namespace {

HostClock::time_point at(int ms) { return HostClock::time_point(std::chrono::milliseconds(ms)); }
TimedFrame frame(int number, float ms = 10) { return {.number = number, .began = at(100 * number), .ms = ms}; }
StepProfile step(int began, float ms) { return {.ms = ms, .spans = {{"s", "k", 0, ms}}, .began = at(began)}; }

TEST(FrameHistory, AStepThatArrivesLateJoinsTheFrameInWhichItStarted) {
  FrameHistory history;
  for (int i = 0; i < 4; ++i) history.add_frame(frame(i));
  history.add_step(step(105, 1));
  for (const TimedFrame& kept : history.frames()) EXPECT_EQ(kept.steps.size(), kept.number == 1 ? 1 : 0);
}

TEST(FrameHistory, FreezesOnTheFirstFrameOverTheThresholdAndStillTakesItsLateParts) {
  FrameHistory history;
  history.threshold = {.armed = true, .ms = 20};
  for (int i = 0; i < 400; ++i) history.add_frame(frame(i, i == 350 || i == 360 ? 30 : 10));
  history.add_step(step(35'005, 1));
  history.add_step(step(35'105, 1));
  history.add_opengl(350, {{"OpenGL", "shadows", 1, 2}});
  EXPECT_EQ(history.shown()->number, 350);
  EXPECT_EQ(history.shown()->steps.size(), 1);
  EXPECT_EQ(history.shown()->opengl.size(), 1);
  EXPECT_EQ(history.frames().size(), FrameHistory::length);
  history.thaw();
  history.add_frame(frame(400, 30));
  EXPECT_FALSE(history.frozen());
}

TEST(FrameHistory, ASlowStepOpensItsOwnFrameAndNotTheOneThatHeardOfIt) {
  FrameHistory history;
  history.threshold = {.armed = true, .on_steps = true, .ms = 2};
  for (int i = 0; i < 4; ++i) history.add_frame(frame(i));
  history.add_step(step(5, 1));
  EXPECT_FALSE(history.frozen());
  history.add_step(step(105, 3));
  EXPECT_EQ(history.shown()->number, 1);
}

}  // namespace
}  // namespace topple
