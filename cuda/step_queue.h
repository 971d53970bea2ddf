// The host's half of the CUDA executor: memory, graphs and NVTX ranges.
#pragma once

#include <array>
#include <deque>
#include <map>
#include <vector>

#include "cuda/device.h"
#include "cuda/step_timer.h"
#include "engine/compute/buffer.h"
#include "engine/compute/launch.h"
#include "engine/compute/step_work.h"

namespace topple {

class StepQueue : public Memory {
 public:
  explicit StepQueue(CudaDevice& device);
  ~StepQueue() override;

  void* allocate(std::size_t bytes) override;
  void release(void* memory) noexcept override;
  void copy_within(void* to, const void* from, std::size_t bytes) override;
  void fill(void* to, unsigned char byte, std::size_t bytes) override;
  void wait() override;
  [[nodiscard]] int sort_scratch_size(int count) const override;
  [[nodiscard]] int scan_scratch_size(int count) const override;

  /// `Key` is unsigned or Word64.
  template <class Key>
  SortedPairs<Key> sort(const char* name, Span<Key> keys, Span<int> values, Span<std::byte> scratch, int bits);
  template <class Key>
  void sort_pairs(const char* name, Span<Key> keys, Span<int> values, Span<std::byte> scratch,
                  int bits = 8 * sizeof(Key)) {
    bring_back(*this, sort(name, keys, values, scratch, bits), keys, values);
  }
  void exclusive_scan(const char* name, Span<const int> from, Span<int> to, Span<std::byte> scratch);

  StepProfile profile(const std::function<void()>& work);

  /// Names the stage of the launches that follow.
  void stage(const char* name);
  void set_timing(TimerLevel timers, LaunchMode launch);

  void submit(const StepWork& work);
  void forget_recordings();
  /// The oldest step not yet taken, once it has finished.
  std::optional<FinishedStep> take_finished(bool wait);

 protected:
  /// Every launch stands between these two.
  Stamper begin_launch(const char* name, StepTimer::Launch launch);
  void end_launch(const char* name, cudaError_t result);

  /// All but the grid.
  LaunchShape shape_of(const void* kernel, int block);
  /// How many blocks of the kernel the device runs at once.
  int resident(const void* kernel, int block);

  [[nodiscard]] const CudaDevice& device() const { return device_; }
  /// Null outside a step.
  [[nodiscard]] const int* halt() const { return work_ != nullptr ? work_->halt : nullptr; }

 private:
  struct Recording {
    GraphExec graph;
    StepTimer::Launches launches;
  };

  /// A launch overwrites its graph's readings and status, so each queued step has its own.
  struct Slot {
    Pinned<std::array<std::byte, 1024>> status = make_pinned<std::array<std::byte, 1024>>();
    std::size_t status_bytes = 0;
    Event done = make_event(cudaEventDisableTiming);
    StepTimer::Pending timing;
    std::map<int, Recording> recordings;
    bool busy = false;
  };

  struct KernelFacts {
    LaunchShape shape;
    int resident = 0;
  };

  void copy_and_wait(void* to, const void* from, std::size_t bytes) override;
  void call_library(const char* name, int items, const std::function<cudaError_t()>& call);
  const KernelFacts& facts_of(const void* kernel, int block);
  StepTimer::Launches record(const StepWork& work);
  void end_stage();

  CudaDevice& device_;
  StepTimer timer_;
  LaunchMode launch_ = LaunchMode::graph;
  std::array<Slot, most_queued_steps> slots_;
  std::deque<Slot*> queue_;
  StepTimer::Pending profiled_;
  std::map<std::pair<const void*, int>, KernelFacts> kernels_;  ///< by kernel and size of block
  std::vector<std::string_view> stages_;                        ///< in order of first launch

  // While a step is being recorded:
  Slot* slot_ = nullptr;
  const StepWork* work_ = nullptr;
  const char* stage_ = nullptr;
  std::uint32_t colour_ = 0;
};

}  // namespace topple
