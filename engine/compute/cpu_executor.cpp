#include "engine/compute/cpu_executor.h"

#include <algorithm>
#include <cstring>
#include <new>
#include <utility>

namespace topple {
namespace {

constexpr std::align_val_t alignment{128};

struct SortEntry {
  Word64 key;
  int value;

  bool operator<(const SortEntry& other) const { return key < other.key; }
};

}  // namespace

void* CpuExecutor::allocate(std::size_t bytes) { return std::memset(::operator new(bytes, alignment), 0, bytes); }

void CpuExecutor::release(void* memory) noexcept { ::operator delete(memory, alignment); }

void CpuExecutor::copy(void* to, const void* from, std::size_t bytes) { std::memcpy(to, from, bytes); }

int CpuExecutor::sort_scratch_size(int count) const { return count * static_cast<int>(sizeof(SortEntry)); }

void CpuExecutor::sort_pairs(const char* name, Span<Word64> keys, Span<int> values, Span<std::byte> scratch) {
  launch(name, {keys.size}, {}, [&] {
    const std::span entries(reinterpret_cast<SortEntry*>(scratch.data), keys.size);
    const CpuTeam<true> team{pool_};
    // Runs are sorted side by side, then merged two by two.
    const int run = std::max(divide_up(keys.size, pool_.threads()), item_grain);
    const auto at = [&](std::int64_t i) { return entries.begin() + std::min<std::int64_t>(i, keys.size); };
    team.for_each(0, keys.size, [&](int i) { entries[i] = {keys[i], values[i]}; }, item_grain);
    team.for_each(
        0, divide_up(keys.size, run), [&](std::int64_t i) { std::stable_sort(at(i * run), at((i + 1) * run)); }, 1);
    for (int width = run; width < keys.size; width *= 2) {
      const auto merge = [&](std::int64_t i) {
        std::inplace_merge(at(2 * i * width), at((2 * i + 1) * width), at((2 * i + 2) * width));
      };
      team.for_each(0, divide_up(keys.size, 2 * width), merge, 1);
    }
    team.for_each(
        0, keys.size,
        [&](int i) {
          keys[i] = entries[i].key;
          values[i] = entries[i].value;
        },
        item_grain);
  });
}

void CpuExecutor::launch(const char* name, Count count, PhaseNames phases, const std::function<void()>& work) {
  if (halted()) return;
  const bool in_step = halt_ != nullptr;
  const auto run = [&] { in_step ? work() : pool_.enter(work); };
  if (timer_.level() == TimerLevel::off) {
    run();
  } else {
    timer_.time({.stage = in_step ? stage_ : between_steps, .name = name, .items = count.get(), .phase_names = phases},
                run);
  }
  if (in_step && work_->after_launch) work_->after_launch(stage_, name);
}

void CpuExecutor::submit(const StepWork& work) {
  halt_ = work.halt;
  work_ = &work;
  pool_.enter(work.record);
  halt_ = nullptr;
  work_ = nullptr;

  const auto* status = static_cast<const std::byte*>(work.status);
  finished_.push_back({{status, status + work.status_bytes}, timer_.take_profile()});
}

std::optional<FinishedStep> CpuExecutor::take_finished(bool /*wait*/) {
  if (finished_.empty()) return std::nullopt;
  FinishedStep step = std::move(finished_.front());
  finished_.erase(finished_.begin());
  return step;
}

}  // namespace topple
