#include "app/commands/time_calls.h"

#include <algorithm>
#include <numeric>

#include "app/commands/progress.h"

namespace topple {
namespace {

std::vector<double> ms_of_calls(std::size_t most, const std::function<void()>& work) {
  std::vector<double> times;
  for (const Stopwatch all; times.empty() || (times.size() < most && all.ms() < 1000);) {
    const Stopwatch one;
    work();
    times.push_back(one.ms());
  }
  return times;
}

}  // namespace

Timing time_calls(std::string name, std::size_t items, double goal_ms, const std::function<void()>& work) {
  ms_of_calls(4, work);
  const std::vector<double> times = ms_of_calls(100, work);
  const double mean = std::reduce(times.begin(), times.end()) / static_cast<double>(times.size());
  return {std::move(name), items, mean, std::ranges::max(times), goal_ms};
}

}  // namespace topple
