#include "cuda/step_queue.h"

#include <fmt/format.h>
#include <nvtx3/nvtx3.hpp>

#include <algorithm>

#include "cuda/primitives.h"

namespace topple {
namespace {

struct NvtxDomain {
  static constexpr const char* name = "topple";
};

void push_range(const char* name) {
  nvtxDomainRangePushEx(nvtx3::domain::get<NvtxDomain>(), nvtx3::event_attributes(name).get());
}
void pop_range() { nvtxDomainRangePop(nvtx3::domain::get<NvtxDomain>()); }

}  // namespace

StepQueue::StepQueue(CudaDevice& device) : device_(device) {}

StepQueue::~StepQueue() { static_cast<void>(cudaStreamSynchronize(device_.stream())); }

void* StepQueue::allocate(std::size_t bytes) {
  void* memory = nullptr;
  check_cuda(cudaMalloc(&memory, bytes), fmt::format("allocating {:.1f} MB", static_cast<double>(bytes) / 1e6));
  check_cuda(cudaMemsetAsync(memory, 0, bytes, device_.stream()), "clearing a buffer");
  return memory;
}

void StepQueue::release(void* memory) noexcept {
  static_cast<void>(cudaStreamSynchronize(device_.stream()));
  static_cast<void>(cudaFree(memory));
}

void StepQueue::copy(void* to, const void* from, std::size_t bytes) {
  device_.check_kernels(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, device_.stream()));
  device_.check_kernels(cudaStreamSynchronize(device_.stream()));
}

int StepQueue::sort_scratch_size(int count) const { return static_cast<int>(sort_scratch_bytes(count)); }

void StepQueue::sort_pairs(const char* name, Span<Word64> keys, Span<int> values, Span<std::byte> scratch) {
  begin_launch(name);
  end_launch(name, launch_sort(keys, values, scratch, device_.stream()));
}

void StepQueue::set_timing(TimerLevel timers, LaunchMode launch) {
  timers_ = timers;
  launch_ = launch;
  if (timers != TimerLevel::off) static_cast<void>(device_.event_ms());
  forget_recordings();
}

void StepQueue::forget_recordings() {
  for (Slot& slot : slots_) slot.recordings.clear();
}

void StepQueue::mark() {
  const std::size_t index = slot_->spans.size();
  if (index == slot_->events.size()) slot_->events.push_back(make_event(cudaEventDefault));
  // Without the flag, a captured event is only an edge of the graph and takes no time stamp.
  const unsigned flags = capturing_ ? cudaEventRecordExternal : cudaEventRecordDefault;
  check_cuda(cudaEventRecordWithFlags(slot_->events[index].get(), device_.stream(), flags), "recording an event");
}

void StepQueue::stage(const char* name) {
  if (stage_ != nullptr && std::string_view(stage_) == name) return;
  end_stage();
  stage_ = name;
  push_range(name);
}

void StepQueue::end_stage() {
  if (stage_ == nullptr) return;
  if (timers_ == TimerLevel::stages) {
    slot_->spans.push_back({stage_, stage_});
    mark();
  }
  pop_range();
  stage_ = nullptr;
}

void StepQueue::begin_launch(const char* name) { push_range(name); }

void StepQueue::end_launch(const char* name, cudaError_t result) {
  pop_range();
  if (result != cudaSuccess) check_cuda(result, fmt::format("launching kernel \"{}\"", name));
  if (stage_ != nullptr && timers_ == TimerLevel::kernels) {
    slot_->spans.push_back({stage_, name});
    mark();
  }
}

void StepQueue::record(const StepWork& work) {
  halt_ = work.halt;
  slot_->spans.clear();
  if (timers_ != TimerLevel::off) mark();
  work.record();
  end_stage();
  halt_ = nullptr;
  check_cuda(launch_copy(slot_->status.get(), work.status, work.status_bytes, device_.stream()), "copying the status");
}

void StepQueue::submit(const StepWork& work) {
  // The first free one, so that a caller who waits for each step needs a single graph.
  slot_ = &*std::ranges::find(slots_, false, &Slot::busy);
  assert(work.status_bytes <= slot_->status->size());
  capturing_ = launch_ == LaunchMode::graph && work.recording.has_value();
  if (capturing_) {
    Recording& recording = slot_->recordings[work.recording.value_or(0)];
    if (!recording.graph) {
      recording.graph = capture_graph(device_.stream(), [&] { record(work); });
      recording.spans = slot_->spans;
    }
    slot_->spans = recording.spans;
    device_.check_kernels(cudaGraphLaunch(recording.graph.get(), device_.stream()));
  } else {
    record(work);
  }
  device_.check_kernels(cudaEventRecord(slot_->done.get(), device_.stream()));
  slot_->status_bytes = work.status_bytes;
  slot_->busy = true;
  queue_.push_back(slot_);
}

StepProfile StepQueue::read_profile(const Slot& slot) {
  StepProfile profile{.timer_ms = device_.event_ms(), .spans = slot.spans};
  for (std::size_t i = 0; i < profile.spans.size(); ++i) {
    TimedSpan& span = profile.spans[i];
    span.start_ms = profile.ms;
    check_cuda(cudaEventElapsedTime(&profile.ms, slot.events[0].get(), slot.events[i + 1].get()), "reading a timer");
    span.ms = std::max(profile.ms - span.start_ms - profile.timer_ms, 0.0F);
  }
  return profile;
}

std::optional<FinishedStep> StepQueue::take_finished(bool wait) {
  if (queue_.empty()) return std::nullopt;
  Slot& slot = *queue_.front();
  const cudaError_t result = wait ? cudaEventSynchronize(slot.done.get()) : cudaEventQuery(slot.done.get());
  if (result == cudaErrorNotReady) return std::nullopt;
  device_.check_kernels(result);
  queue_.pop_front();
  slot.busy = false;

  FinishedStep step;
  step.status.assign(slot.status->begin(), slot.status->begin() + slot.status_bytes);
  if (!slot.spans.empty()) step.profile = read_profile(slot);
  return step;
}

}  // namespace topple
