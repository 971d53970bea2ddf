// The host's half of the CUDA executor: memory, graphs, timers and NVTX ranges.
#pragma once

#include <array>
#include <deque>
#include <map>
#include <vector>

#include "cuda/device.h"
#include "engine/compute/atomics.h"
#include "engine/compute/buffer.h"
#include "engine/compute/step_work.h"

namespace topple {

class StepQueue : public Memory {
 public:
  explicit StepQueue(CudaDevice& device);
  ~StepQueue() override;

  void* allocate(std::size_t bytes) override;
  void release(void* memory) noexcept override;
  void copy(void* to, const void* from, std::size_t bytes) override;
  [[nodiscard]] int sort_scratch_size(int count) const override;

  void sort_pairs(const char* name, Span<Word64> keys, Span<int> values, Span<std::byte> scratch);

  /// Names the stage of the launches that follow.
  void stage(const char* name);
  void set_timing(TimerLevel timers, LaunchMode launch);

  void submit(const StepWork& work);
  void forget_recordings();
  /// The oldest step not yet taken, once it has finished.
  std::optional<FinishedStep> take_finished(bool wait);

 protected:
  /// Every launch stands between these two.
  void begin_launch(const char* name);
  void end_launch(const char* name, cudaError_t result);

  [[nodiscard]] const CudaDevice& device() const { return device_; }
  /// Null outside a step.
  [[nodiscard]] const int* halt() const { return halt_; }

 private:
  struct Recording {
    GraphExec graph;
    std::vector<TimedSpan> spans;
  };

  /// A launch overwrites its graph's events and status, so each queued step has its own.
  struct Slot {
    Pinned<std::array<std::byte, 1024>> status = make_pinned<std::array<std::byte, 1024>>();
    std::size_t status_bytes = 0;
    Event done = make_event(cudaEventDisableTiming);
    std::vector<Event> events;  ///< span i runs from event i to event i + 1
    std::vector<TimedSpan> spans;
    std::map<int, Recording> recordings;
    bool busy = false;
  };

  void record(const StepWork& work);
  void mark();
  void end_stage();
  StepProfile read_profile(const Slot& slot);

  CudaDevice& device_;
  TimerLevel timers_ = TimerLevel::off;
  LaunchMode launch_ = LaunchMode::graph;
  std::array<Slot, most_queued_steps> slots_;
  std::deque<Slot*> queue_;

  // While a step is being recorded:
  Slot* slot_ = nullptr;
  const int* halt_ = nullptr;
  const char* stage_ = nullptr;
  bool capturing_ = false;
};

}  // namespace topple
