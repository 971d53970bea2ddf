#pragma once

#include <functional>

namespace topple::app {

/// Turns the time between frames into fixed steps.
class Playback {
 public:
  /// `take_step` queues a step. `wait` finishes those queued, and returns the seconds since `advance` began.
  /// Time that the steps cannot keep up with is let go, so a heavy scene runs slowly and the window stays quick.
  void advance(double elapsed, float dt, const std::function<void()>& take_step, const std::function<double()>& wait);

  void set_playing(bool playing);
  [[nodiscard]] bool playing() const { return playing_; }
  /// How far the picture is through the last step.
  [[nodiscard]] float blend() const { return static_cast<float>(blend_); }
  /// Simulated seconds for each real one, lately.
  [[nodiscard]] double pace() const { return pace_; }

  float speed = 1;

 private:
  bool playing_ = true;
  double blend_ = 1;
  double pace_ = 1;
};

}  // namespace topple::app
