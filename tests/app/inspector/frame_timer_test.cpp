#include "app/inspector/frame_timer.h"

#include <gtest/gtest.h>

#include <thread>

#include "app/render/headless_context.h"

namespace topple::app {
namespace {

TEST(FrameTimer, EachPartLastsUntilTheNextAndPassesJoinTheirFrameLater) {
  const HeadlessContext context;
  FrameTimer timer;
  FrameHistory history;
  for (const bool parts : {true, false}) {
    timer.begin_frame(parts);
    timer.both("first");
    timer.both("slow");
    std::this_thread::sleep_for(std::chrono::milliseconds(3));
    history.add_frame(timer.end_frame());
  }
  glFinish();
  timer.deliver(history);

  const TimedFrame& timed = history.frames()[0];
  EXPECT_GE(timed.cpu.at(1).ms, 3);
  EXPECT_NEAR(timed.cpu[1].start_ms + timed.cpu[1].ms, timed.ms, 1e-3);
  ASSERT_EQ(timed.opengl.size(), 2);
  EXPECT_EQ(timed.opengl[1].name, "slow");
  EXPECT_NEAR(timed.opengl[0].start_ms + timed.opengl[0].ms, timed.opengl[1].start_ms, 1e-3);
  const TimedFrame& untimed = history.frames()[1];
  EXPECT_GE(untimed.ms, 3);
  EXPECT_TRUE(untimed.cpu.empty() && untimed.opengl.empty());
}

}  // namespace
}  // namespace topple::app
