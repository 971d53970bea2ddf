#include "cuda/step_timer.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace topple {
namespace {

float ms_between(Word64 from, Word64 to) { return static_cast<float>(static_cast<std::int64_t>(to - from)) * 1e-6F; }

/// What one more kernel that only stamps adds to a graph.
float ms_per_launch(const CudaDevice& device, Stamper stamper) {
  constexpr int kernels = 64;
  cudaStream_t stream = device.stream();
  const std::array events{make_event(cudaEventDefault), make_event(cudaEventDefault)};
  const auto mark = [&](int i) {
    check_cuda(cudaEventRecordWithFlags(events[i].get(), stream, cudaEventRecordExternal), "recording an event");
  };
  const GraphExec graph = capture_graph(stream, [&] {
    mark(0);
    for (int i = 0; i < kernels; ++i) check_cuda(launch_stamp(stamper, stream), "launching an empty kernel");
    mark(1);
  });
  std::array<float, 9> runs{};
  for (float& ms : runs) {
    check_cuda(cudaGraphLaunch(graph.get(), stream), "launching a graph");
    device.check_kernels(cudaStreamSynchronize(stream));
    check_cuda(cudaEventElapsedTime(&ms, events[0].get(), events[1].get()), "reading a timer");
  }
  return std::ranges::min(runs) / kernels;
}

}  // namespace

void StepTimer::set_level(TimerLevel level) {
  if (level != TimerLevel::off && !stamps_) calibrate();
  level_ = level;
  before_step_.clear();
}

void StepTimer::calibrate() {
  constexpr std::size_t bytes = most_launches * sizeof(LaunchStamps);
  void* memory = nullptr;
  check_cuda(cudaMalloc(&memory, bytes), "allocating the timers' stamps");
  stamps_.reset(static_cast<LaunchStamps*>(memory));
  check_cuda(cudaMemsetAsync(memory, 0, bytes, device_.stream()), "clearing the timers' stamps");

  const Pinned<Word64> tick = make_pinned<Word64>();
  check_cuda(launch_measure_tick(tick.get(), device_.stream()), "measuring the GPU's clock");
  empty_launch_ms_ = ms_per_launch(device_, {});
  start_stamp_ms_ = std::max(ms_per_launch(device_, {stamps_.get()}) - empty_launch_ms_, 0.0F);
  both_stamps_ms_ = std::max(ms_per_launch(device_, {stamps_.get(), stamps_.get()}) - empty_launch_ms_, 0.0F);
  tick_ms_ = ms_between(0, *tick);
}

Stamper StepTimer::stamper_for(const Launch& launch) {
  const std::string_view stage = launch.span.stage;
  if (level_ == TimerLevel::off) return {};
  if (stage == between_steps) {
    if (level_ == TimerLevel::stages) return {};
    if (before_step_.size() == most_between_steps) before_step_.clear();
    LaunchStamps* stamps = stamps_.get() + before_step_.size();
    before_step_.push_back(launch);
    return {stamps, stamps};
  }
  if (level_ == TimerLevel::stages && !in_step_.empty() && in_step_.back().span.stage == stage) return {};
  if (most_between_steps + in_step_.size() == most_launches)
    throw std::length_error(fmt::format("the timers can follow only {} launches in a step", in_step_.size()));
  LaunchStamps* stamps = stamps_.get() + most_between_steps + in_step_.size();
  in_step_.push_back(level_ == TimerLevel::stages ? Launch{{stage, stage}} : launch);
  return {stamps, level_ == TimerLevel::kernels ? stamps : nullptr};
}

StepTimer::Launches StepTimer::end_step(Pending& step) {
  if (in_step_.empty()) return {};
  const int first = level_ == TimerLevel::kernels ? 0 : most_between_steps;
  const int count = most_between_steps + static_cast<int>(in_step_.size()) - first;
  check_cuda(launch_read_stamps(step.readings->data() + first, stamps_.get() + first, count, device_.stream()),
             "reading the timers");
  return std::exchange(in_step_, {});
}

void StepTimer::submit(Pending& step) {
  step.before = std::exchange(before_step_, {});
  step.submitted = HostClock::now();
}

// No step starts before it is submitted, so the one that started soonest ties the two clocks together, to within its
// launch's latency. Letting the tie slip by a ten-thousandth follows their drift.
HostClock::time_point StepTimer::on_host_clock(Word64 start, HostClock::time_point submitted) {
  if (clocks_) {
    const std::chrono::nanoseconds since(static_cast<std::int64_t>(start - clocks_->device));
    submitted = std::clamp(clocks_->host + since - since / 10'000, submitted, HostClock::now());
  }
  clocks_ = {start, submitted};
  return submitted;
}

StepProfile StepTimer::read(const Pending& step) {
  if (step.launches.empty()) return {};
  const std::span readings = std::span(*step.readings).subspan(most_between_steps, step.launches.size());
  const Word64 origin = readings.front().start;
  const bool by_stage = level_ == TimerLevel::stages;
  StepProfile profile{.timer_ms = by_stage ? start_stamp_ms_ : both_stamps_ms_,
                      .tick_ms = tick_ms_,
                      .began = on_host_clock(origin, step.submitted)};

  const auto bracket_ms = [&](const Launch& launch) { return launch.foreign ? empty_launch_ms_ : 0; };
  const auto timed = [&](const Launch& launch, const LaunchReading& reading) {
    TimedSpan span = launch.span;
    span.start_ms = ms_between(origin, reading.start) + bracket_ms(launch);
    span.ms = std::max(ms_between(reading.start, reading.end) - 2 * bracket_ms(launch), 0.0F);
    if (!launch.foreign) span.items = static_cast<int>(reading.items);
    span.phase_shares = reading.phase_shares;
    return span;
  };
  for (std::size_t i = 0; i < step.before.size(); ++i)
    profile.before.push_back(timed(step.before[i], (*step.readings)[i]));
  for (std::size_t i = 0; i < readings.size(); ++i) {
    LaunchReading reading = readings[i];
    if (by_stage) {
      const Word64 next = i + 1 < readings.size() ? readings[i + 1].start : reading.read_at;
      reading = {.start = reading.start, .end = next - static_cast<Word64>(profile.timer_ms * 1e6F)};
    }
    const float brackets_ms = bracket_ms(step.launches[i]) + (i > 0 ? bracket_ms(step.launches[i - 1]) : 0);
    profile.append(timed(step.launches[i], reading), profile.timer_ms + brackets_ms);
  }
  return profile;
}

}  // namespace topple
