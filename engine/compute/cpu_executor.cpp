#include "engine/compute/cpu_executor.h"

#include <tbb/blocked_range.h>
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_sort.h>
#include <tbb/task_arena.h>

#include <cstring>
#include <new>
#include <utility>

namespace topple {
namespace {

constexpr std::align_val_t alignment{128};

struct SortEntry {
  Word64 key;
  int position;  // breaks ties, which makes the sort stable
  int value;

  auto operator<=>(const SortEntry&) const = default;
};

float milliseconds(std::chrono::steady_clock::duration time) {
  return std::chrono::duration<float, std::milli>(time).count();
}

}  // namespace

struct ThreadPool::Arena {
  explicit Arena(int threads) : limit(tbb::global_control::max_allowed_parallelism, threads), arena(threads) {}

  tbb::global_control limit;  // without it, TBB gives no more threads than cores
  tbb::task_arena arena;
};

ThreadPool::ThreadPool(int threads)
    : arena_(std::make_unique<Arena>(threads > 0 ? threads : tbb::this_task_arena::max_concurrency())) {}

ThreadPool::~ThreadPool() = default;

int ThreadPool::threads() const { return arena_->arena.max_concurrency(); }

void ThreadPool::enter(const std::function<void()>& work) { arena_->arena.execute(work); }

void ThreadPool::split_in_parallel(int begin, int end, int grain, const std::function<void(int, int)>& fn) {
  tbb::parallel_for(tbb::blocked_range(begin, end, grain), [&](const auto& range) { fn(range.begin(), range.end()); });
}

void* CpuExecutor::allocate(std::size_t bytes) { return std::memset(::operator new(bytes, alignment), 0, bytes); }

void CpuExecutor::release(void* memory) noexcept { ::operator delete(memory, alignment); }

void CpuExecutor::copy(void* to, const void* from, std::size_t bytes) { std::memcpy(to, from, bytes); }

int CpuExecutor::sort_scratch_size(int count) const { return count * static_cast<int>(sizeof(SortEntry)); }

void CpuExecutor::sort_pairs(const char* name, Span<Word64> keys, Span<int> values, Span<std::byte> scratch) {
  launch(name, [&] {
    const std::span entries(reinterpret_cast<SortEntry*>(scratch.data), keys.size);
    for (int i = 0; i < keys.size; ++i) entries[i] = {keys[i], i, values[i]};
    tbb::parallel_sort(entries.begin(), entries.end());
    for (int i = 0; i < keys.size; ++i) {
      keys[i] = entries[i].key;
      values[i] = entries[i].value;
    }
  });
}

void CpuExecutor::launch(const char* name, const std::function<void()>& work) {
  if (halt_ == nullptr) {
    pool_.enter(work);
    return;
  }
  if (halted()) return;
  if (timers_ == TimerLevel::off) {
    work();
    return;
  }
  const Clock::time_point start = Clock::now();
  work();
  const float ms = milliseconds(Clock::now() - start);
  const bool by_stage = timers_ == TimerLevel::stages;
  if (by_stage && !profile_.spans.empty() && profile_.spans.back().stage == stage_) {
    profile_.spans.back().ms += ms;
  } else {
    profile_.spans.push_back({stage_, by_stage ? stage_ : name, milliseconds(start - step_start_), ms});
  }
}

void CpuExecutor::submit(const StepWork& work) {
  halt_ = work.halt;
  profile_ = {};
  step_start_ = Clock::now();
  pool_.enter(work.record);
  profile_.ms = milliseconds(Clock::now() - step_start_);
  halt_ = nullptr;

  const auto* status = static_cast<const std::byte*>(work.status);
  finished_.push_back({{status, status + work.status_bytes}, std::move(profile_)});
}

std::optional<FinishedStep> CpuExecutor::take_finished(bool /*wait*/) {
  if (finished_.empty()) return std::nullopt;
  FinishedStep step = std::move(finished_.front());
  finished_.erase(finished_.begin());
  return step;
}

}  // namespace topple
