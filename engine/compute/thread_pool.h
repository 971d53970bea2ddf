// Loops over oneTBB's threads, for a step that has hundreds of them of a few microseconds each.
#pragma once

#include <functional>
#include <memory>

namespace topple {

class ThreadPool {
 public:
  /// With 0 threads it uses every core.
  explicit ThreadPool(int threads);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  [[nodiscard]] int threads() const;
  /// Loops must start from inside this call, and not from inside each other.
  void enter(const std::function<void()>& work);

  /// Calls fn(first, last) on pieces of [begin, end) of at least `grain` items.
  template <class Fn>
  void split(int begin, int end, int grain, const Fn& fn) {
    if (end - begin < 2 * grain) {
      fn(begin, end);
    } else {
      split_in_parallel(begin, end, grain, std::cref(fn));
    }
  }

 private:
  void split_in_parallel(int begin, int end, int grain, const std::function<void(int, int)>& fn);

  class Crew;
  std::unique_ptr<Crew> crew_;
};

}  // namespace topple
