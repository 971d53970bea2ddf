#include "engine/compute/in_parallel.h"

#include <tbb/parallel_for.h>

#include <atomic>

namespace topple {

void in_parallel(std::size_t count, std::size_t grain, const std::function<void(std::size_t)>& fn) {
  // ThreadSanitizer cannot see into TBB's library, so these tell it the order that the loop keeps anyway.
  std::atomic<bool> begun;
  std::atomic<int> ended;
  begun = true;
  tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count, grain), [&](const auto& range) {
    static_cast<void>(begun.load());
    for (std::size_t i = range.begin(); i < range.end(); ++i) fn(i);
    ++ended;
  });
  static_cast<void>(ended.load());
}

}  // namespace topple
