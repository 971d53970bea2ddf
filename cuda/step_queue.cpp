#include "cuda/step_queue.h"

#include <fmt/format.h>
#include <nvtx3/nvtx3.hpp>

#include <algorithm>
#include <exception>
#include <utility>

#include "cuda/primitives.h"

namespace topple {
namespace {

struct NvtxDomain {
  static constexpr const char* name = "topple";
};

constexpr std::uint32_t grey = 0xFF96A0AF;

void push_range(const char* name, std::uint32_t colour) {
  nvtxDomainRangePushEx(nvtx3::domain::get<NvtxDomain>(), nvtx3::event_attributes(name, nvtx3::color(colour)).get());
}
void pop_range() { nvtxDomainRangePop(nvtx3::domain::get<NvtxDomain>()); }

}  // namespace

StepQueue::StepQueue(CudaDevice& device) : device_(device), timer_(device) {}

StepQueue::~StepQueue() {
  static_cast<void>(cudaStreamSynchronize(device_.stream()));
  release_spare();
}

void* StepQueue::allocate(std::size_t bytes) {
  void* memory = nullptr;
  check_cuda(cudaMalloc(&memory, bytes), fmt::format("allocating {:.1f} MB", static_cast<double>(bytes) / 1e6));
  return memory;
}

void StepQueue::release(void* memory) noexcept {
  static_cast<void>(cudaStreamSynchronize(device_.stream()));
  static_cast<void>(cudaFree(memory));
}

void StepQueue::copy_and_wait(void* to, const void* from, std::size_t bytes) {
  device_.check_kernels(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, device_.stream()));
  wait();
}

void StepQueue::copy_within(void* to, const void* from, std::size_t bytes) {
  device_.check_kernels(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice, device_.stream()));
}

void StepQueue::fill(void* to, unsigned char byte, std::size_t bytes) {
  check_cuda(cudaMemsetAsync(to, byte, bytes, device_.stream()), "filling a buffer");
}

void StepQueue::wait() { device_.check_kernels(cudaStreamSynchronize(device_.stream())); }

int StepQueue::sort_scratch_size(int count) const { return static_cast<int>(sort_scratch_bytes(count)); }

int StepQueue::scan_scratch_size(int count) const { return static_cast<int>(scan_scratch_bytes(count)); }

void StepQueue::call_library(const char* name, int items, const std::function<cudaError_t()>& call) {
  const Stamper stamper = begin_launch(name, {.span = {.items = items}, .foreign = true});
  cudaStream_t stream = device_.stream();
  cudaError_t result = stamper.first != nullptr ? launch_stamp({.first = stamper.first}, stream) : cudaSuccess;
  if (result == cudaSuccess) result = call();
  if (result == cudaSuccess && stamper.last != nullptr) result = launch_stamp({.last = stamper.last}, stream);
  end_launch(name, result);
}

template <class Key>
SortedPairs<Key> StepQueue::sort(const char* name, Span<Key> keys, Span<int> values, Span<std::byte> scratch,
                                 int bits) {
  SortedPairs<Key> pairs{keys, values};
  if (keys.size > 1 && bits > 0)
    call_library(name, keys.size, [&] { return launch_sort(pairs, scratch, bits, device_.stream()); });
  return pairs;
}

template SortedPairs<unsigned> StepQueue::sort(const char*, Span<unsigned>, Span<int>, Span<std::byte>, int);
template SortedPairs<Word64> StepQueue::sort(const char*, Span<Word64>, Span<int>, Span<std::byte>, int);

void StepQueue::exclusive_scan(const char* name, Span<const int> from, Span<int> to, Span<std::byte> scratch) {
  if (from.size > 0) call_library(name, from.size, [&] { return launch_scan(from, to, scratch, device_.stream()); });
}

StepProfile StepQueue::profile(const std::function<void()>& work) {
  if (!profiled_.readings) profiled_.readings = make_pinned<StepTimer::Readings>();
  const TimerLevel level = timer_.level();
  timer_.set_level(TimerLevel::kernels);
  timer_.submit(profiled_);
  StepProfile profile;
  std::exception_ptr failure;
  try {
    stage("outside a step");
    work();
    profiled_.launches = timer_.end_step(profiled_);
    wait();
    profile = timer_.read(profiled_);
  } catch (...) {
    failure = std::current_exception();
  }
  end_stage();
  timer_.abandon_step();
  timer_.set_level(level);
  if (failure) std::rethrow_exception(failure);
  return profile;
}

const StepQueue::KernelFacts& StepQueue::facts_of(const void* kernel, int block) {
  KernelFacts& facts = kernels_[{kernel, block}];
  if (facts.resident > 0) return facts;
  int blocks = 0;
  cudaFuncAttributes attributes{};
  check_cuda(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, block, 0), "loading a kernel");
  check_cuda(cudaFuncGetAttributes(&attributes, kernel), "loading a kernel");
  facts.resident = blocks * device_.multiprocessors();
  facts.shape = {.block = block,
                 .registers = attributes.numRegs,
                 .shared_bytes = static_cast<int>(attributes.sharedSizeBytes),
                 .local_bytes = static_cast<int>(attributes.localSizeBytes),
                 .occupancy = static_cast<float>(blocks * block) / device_.threads_per_multiprocessor()};
  return facts;
}

LaunchShape StepQueue::shape_of(const void* kernel, int block) { return facts_of(kernel, block).shape; }

int StepQueue::resident(const void* kernel, int block) { return facts_of(kernel, block).resident; }

void StepQueue::set_timing(TimerLevel timers, LaunchMode launch) {
  timer_.set_level(timers);
  launch_ = launch;
  for (Slot& slot : slots_) {
    if (timers != TimerLevel::off && !slot.timing.readings) slot.timing.readings = make_pinned<StepTimer::Readings>();
  }
  forget_recordings();
}

void StepQueue::forget_recordings() {
  for (Slot& slot : slots_) slot.recordings.clear();
}

void StepQueue::stage(const char* name) {
  if (stage_ != nullptr && std::string_view(stage_) == name) return;
  end_stage();
  stage_ = name;
  auto known = std::ranges::find(stages_, name);
  if (known == stages_.end()) known = stages_.insert(known, name);
  colour_ = stage_colours[(known - stages_.begin()) % stage_colours.size()];
  push_range(name, colour_);
}

void StepQueue::end_stage() {
  if (std::exchange(stage_, nullptr) != nullptr) pop_range();
}

Stamper StepQueue::begin_launch(const char* name, StepTimer::Launch launch) {
  launch.span.stage = stage_ != nullptr ? stage_ : between_steps;
  launch.span.name = name;
  const Stamper stamper = timer_.stamper_for(launch);
  push_range(name, stage_ != nullptr ? colour_ : grey);
  return stamper;
}

void StepQueue::end_launch(const char* name, cudaError_t result) {
  pop_range();
  if (result != cudaSuccess) check_cuda(result, fmt::format("launching kernel \"{}\"", name));
  if (work_ != nullptr && work_->after_launch) work_->after_launch(stage_, name);
}

StepTimer::Launches StepQueue::record(const StepWork& work) {
  work_ = &work;
  work.record();
  end_stage();
  work_ = nullptr;
  StepTimer::Launches launches = timer_.end_step(slot_->timing);
  check_cuda(launch_copy(slot_->status.get(), work.status, work.status_bytes, device_.stream()), "copying the status");
  return launches;
}

void StepQueue::submit(const StepWork& work) {
  // The first free one, so that a caller who waits for each step needs a single graph.
  slot_ = &*std::ranges::find(slots_, false, &Slot::busy);
  assert(work.status_bytes <= slot_->status->size());
  const nvtx3::scoped_range_in<NvtxDomain> range("step", nvtx3::color(grey));
  if (launch_ == LaunchMode::graph && work.recording && !work.after_launch) {
    Recording& recording = slot_->recordings[*work.recording];
    if (!recording.graph) recording.graph = capture_graph(device_.stream(), [&] { recording.launches = record(work); });
    timer_.submit(slot_->timing);
    device_.check_kernels(cudaGraphLaunch(recording.graph.get(), device_.stream()));
    slot_->timing.launches = recording.launches;
  } else {
    timer_.submit(slot_->timing);
    slot_->timing.launches = record(work);
  }
  device_.check_kernels(cudaEventRecord(slot_->done.get(), device_.stream()));
  slot_->status_bytes = work.status_bytes;
  slot_->busy = true;
  queue_.push_back(slot_);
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
  step.profile = timer_.read(slot.timing);
  return step;
}

}  // namespace topple
