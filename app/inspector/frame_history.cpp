#include "app/inspector/frame_history.h"

#include <algorithm>
#include <ranges>

namespace topple {

void FrameHistory::watch(bool is_step, float ms, const TimedFrame& frame) {
  if (frozen() || !threshold.armed || threshold.on_steps != is_step || ms <= threshold.ms) return;
  threshold.armed = false;
  open(frame.number);
}

void FrameHistory::add_frame(TimedFrame frame) {
  if (frozen()) return;
  if (frames_.size() == length) frames_.pop_front();
  const TimedFrame& added = frames_.emplace_back(std::move(frame));
  if (!added.cpu.empty()) tallies_.cpu.add_parts(added.cpu);
  watch(false, added.ms, added);
}

void FrameHistory::add_step(StepProfile profile) {
  auto latest_first = frames_ | std::views::reverse;
  const auto frame =
      std::ranges::find_if(latest_first, [&](const TimedFrame& one) { return one.began <= profile.began; });
  if (frame == latest_first.end()) return;
  // A frame queues steps that may start after it ends, but not long after.
  if (frozen() && milliseconds(profile.began - frame->began) > 2 * frame->ms) return;
  tallies_.steps.add_step(profile);
  tallies_.between.add_parts(profile.before);
  watch(true, profile.ms, *frame);
  frame->steps.push_back(std::move(profile));
}

void FrameHistory::add_opengl(std::int64_t frame_number, std::vector<TimedSpan> passes) {
  const auto frame = std::ranges::find(frames_, frame_number, &TimedFrame::number);
  if (frame == frames_.end()) return;
  tallies_.opengl.add_parts(passes);
  frame->opengl = std::move(passes);
}

void FrameHistory::freeze() {
  if (const TimedFrame* frame = shown()) open(frame->number);
}

const TimedFrame* FrameHistory::shown() const {
  if (frames_.empty()) return nullptr;
  if (opened_) {
    const auto frame = std::ranges::find(frames_, *opened_, &TimedFrame::number);
    if (frame != frames_.end()) return &*frame;
  }
  constexpr std::size_t frames_late = 2;
  constexpr std::size_t frames_searched = 30;  // in slow motion, most frames have no step
  auto settled = frames_ | std::views::reverse | std::views::drop(std::min(frames_late, frames_.size() - 1)) |
                 std::views::take(frames_searched);
  const auto stepped = std::ranges::find_if(settled, [](const TimedFrame& frame) { return !frame.steps.empty(); });
  return stepped != settled.end() ? &*stepped : &settled.front();
}

Capture FrameHistory::capture() const {
  return {tallies_.steps.figures(), tallies_.between.figures(), tallies_.cpu.figures(), tallies_.opengl.figures()};
}

}  // namespace topple
