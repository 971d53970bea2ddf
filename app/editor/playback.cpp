#include "app/editor/playback.h"

#include <algorithm>

namespace topple::app {
namespace {

constexpr double longest_frame = 0.25;
constexpr double least_budget = 0.012;

}  // namespace

void Playback::advance(double elapsed, float dt, const std::function<void()>& take_step,
                       const std::function<double()>& wait) {
  if (!playing_ || elapsed <= 0) return;
  const double frame = std::min(elapsed, longest_frame);
  // Where drawing is what takes long, the steps may take a share of that too.
  const double budget = std::max(least_budget, frame / 3);
  const double start = blend_;
  const double due = start + frame * speed / dt;
  int steps = 0;
  for (; due - steps > 1 && (steps == 0 || wait() < budget); ++steps) take_step();
  blend_ = std::min(due - steps, 1.0);
  pace_ += ((steps + blend_ - start) * dt / elapsed - pace_) * std::min(2 * elapsed, 1.0);
}

void Playback::set_playing(bool playing) {
  playing_ = playing;
  if (!playing) blend_ = 1;
}

}  // namespace topple::app
