// Runs kernels on a pool of threads. engine/compute/launch.h describes the verbs.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "engine/compute/buffer.h"
#include "engine/compute/cpu_timer.h"
#include "engine/compute/lane_gather.h"
#include "engine/compute/launch.h"
#include "engine/compute/step_work.h"
#include "engine/compute/thread_pool.h"

namespace topple {

/// One thread runs the team's control flow. A parallel team hands each loop to the pool, which also syncs it.
template <bool parallel>
struct CpuTeam {
  static constexpr bool can_relay = false;

  ThreadPool& pool;
  CpuPhaseClock* clock = nullptr;

  template <class Fn>
  void for_each(int begin, int end, const Fn& fn, int grain = 64) const {
    const auto loop = [&](int first, int last) {
      for (int i = first; i < last; ++i) fn(i);
    };
    if constexpr (parallel) {
      pool.split(begin, end, grain, loop);
    } else {
      loop(begin, end);
    }
  }

  template <class Fn>
  void for_each_from_last(int begin, int end, const Fn& fn) const {
    for_each(begin, end, fn);
  }

  /// `begin` and `end` are multiples of CpuExecutor::lanes.
  template <class Fn>
  void for_packs(int begin, int end, const Fn& fn) const {
    for_each(begin / Lanes::width, end / Lanes::width, [&](int pack) { fn(At<Lanes>{pack * Lanes::width}); }, 4);
  }

  /// The whole team does each job in turn.
  template <class JobOf, class Fn>
  void share_out(int count, const JobOf& job_of, const Fn& fn) const {
    for (int i = 0; i < count; ++i) {
      if (job_of(i).work > 0) fn(*this, i);
    }
  }

  void sync() const {}

  void phase(auto index) const {
    if (clock != nullptr) clock->enter(static_cast<int>(index));
  }
};

class CpuExecutor final : public Memory {
 public:
  static constexpr int lanes = Lanes::width;
  /// About as many bodies as one core's cache holds with their contacts.
  static constexpr int group_bodies = 256;
  static constexpr int large_island = 1024;

  /// Gathers values, so that threads rarely meet at the list's counter.
  template <class T>
  class Emitter {
   public:
    explicit Emitter(const List<T>& list) : list_(list) {}

    void operator()(const T& value) {
      if (size_ == std::ssize(held_)) flush();
      held_[size_++] = value;
    }

    void flush() {
      if (size_ == 0) return;
      const int first = atomic_add(*list_.size, size_);
      for (int i = 0; i < size_; ++i) list_.put(first + i, held_[i]);
      size_ = 0;
    }

   private:
    List<T> list_;
    std::array<T, 128> held_;
    int size_ = 0;
  };

  explicit CpuExecutor(ThreadPool& pool) : pool_(pool) {}
  ~CpuExecutor() override { release_spare(); }

  void* allocate(std::size_t bytes) override;
  void release(void* memory) noexcept override;
  void copy_within(void* to, const void* from, std::size_t bytes) override;
  void fill(void* to, unsigned char byte, std::size_t bytes) override;
  void wait() override {}
  /// A relay would leave the cores spinning, and cannot take eight rows at once.
  static int most_relayed() { return 0; }
  [[nodiscard]] int sort_scratch_size(int count) const override;
  [[nodiscard]] int scan_scratch_size(int count) const override;

  template <class Fn>
  void for_each(const char* name, Count count, const Fn& fn) {
    launch(name, count, {}, [&] { CpuTeam<true>{pool_}.for_each(0, count.get(), fn, item_grain); });
  }

  template <class T, class Fn>
  void collect(const char* name, Count count, const List<T>& list, const Fn& fn) {
    launch(name, count, {}, [&] {
      pool_.split(0, count.get(), item_grain, [&](int first, int last) {
        Emitter<T> emit(list);
        for (int i = first; i < last && !halted(); ++i) fn(i, emit);
        emit.flush();
      });
    });
  }

  template <class Fn>
  void together(const char* name, int width, const Fn& fn) {
    launch(name, {width}, phase_names_of<Fn>(), [&] {
      CpuPhaseClock clock(phase_totals<Fn>());
      fn(CpuTeam<true>{pool_, &clock});
    });
  }

  template <class Fn>
  void per_group(const char* name, Count count, const Fn& fn) {
    const auto run_group = [&](int i) {
      CpuPhaseClock clock(phase_totals<Fn>());
      fn(CpuTeam<false>{pool_, &clock}, i);
    };
    launch(name, count, phase_names_of<Fn>(), [&] { CpuTeam<true>{pool_}.for_each(0, count.get(), run_group, 1); });
  }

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
  void stage(const char* name) { stage_ = name; }
  void set_timing(TimerLevel timers, LaunchMode /*launch*/) { timer_.set_level(timers); }

  void submit(const StepWork& work);
  void forget_recordings() {}
  /// The oldest finished step not yet taken.
  std::optional<FinishedStep> take_finished(bool /*wait*/);

 private:
  /// A scene of a few hundred bodies is done before other threads could wake.
  static constexpr int item_grain = 512;

  void copy_and_wait(void* to, const void* from, std::size_t bytes) override { copy_within(to, from, bytes); }
  [[nodiscard]] bool halted() const { return halt_ != nullptr && atomic_read(*halt_) != 0; }
  void launch(const char* name, Count count, PhaseNames phases, const std::function<void()>& work);

  template <class Fn>
  PhaseTotals* phase_totals() {
    return phase_names_of<Fn>().empty() ? nullptr : timer_.phase_totals();
  }

  ThreadPool& pool_;
  int* halt_ = nullptr;  ///< set while a step runs
  const StepWork* work_ = nullptr;
  const char* stage_ = "";
  CpuTimer timer_;
  std::vector<FinishedStep> finished_;
};

}  // namespace topple
