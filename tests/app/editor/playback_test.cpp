#include "app/editor/playback.h"

#include <gtest/gtest.h>

namespace topple::app {
namespace {

constexpr float dt = 1.0F / 60;

struct Played {
  int steps = 0;
  double last_frame = 0;
};

/// Plays frames on a machine where drawing and stepping take the given seconds.
Played play(Playback& playback, int frames, double drawing, double stepping) {
  Played played{.last_frame = drawing};
  for (int frame = 0; frame < frames; ++frame) {
    double spent = 0;
    const auto take_step = [&] {
      ++played.steps;
      spent += stepping;
    };
    playback.advance(played.last_frame, dt, take_step, [&] { return spent; });
    played.last_frame = drawing + spent;
  }
  return played;
}

TEST(Playback, SimulatedTimeKeepsToRealTimeAtAnyFrameRate) {
  for (const int fps : {10, 60, 144}) {
    Playback playback;
    const Played played = play(playback, 3 * fps, 1.0 / fps, 0);
    EXPECT_NEAR(played.steps - 1 + playback.blend(), 180, 1e-3) << fps;
  }
}

TEST(Playback, SlowMotionBlendsBetweenSteps) {
  Playback playback;
  playback.speed = 0.25F;
  EXPECT_EQ(play(playback, 3, dt, 0).steps, 1);
  EXPECT_NEAR(playback.blend(), 0.75, 1e-6);
}

TEST(Playback, SlowStepsSlowTimeAndNotTheWindow) {
  Playback playback;
  const Played played = play(playback, 200, 0.005, 0.05);
  EXPECT_EQ(played.steps, 200);
  EXPECT_NEAR(playback.pace(), dt / 0.055, 0.01);
}

TEST(Playback, APauseTakesNoStepsAndShowsTheLastOneWhole) {
  Playback playback;
  play(playback, 1, 0.004, 0);
  playback.set_playing(false);
  EXPECT_EQ(play(playback, 10, dt, 0).steps, 0);
  EXPECT_EQ(playback.blend(), 1);
}

}  // namespace
}  // namespace topple::app
