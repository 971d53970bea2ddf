#include "engine/compute/cpu_executor.h"

#include <gtest/gtest.h>

#include <numeric>
#include <random>

namespace topple {
namespace {

TEST(CpuExecutor, EachItemOfEachLoopRunsExactlyOnceOnAnyNumberOfThreads) {
  for (const int threads : {1, 3, 9}) {
    ThreadPool pool(threads);
    std::vector<int> runs(5000);
    std::vector<int> expected(runs.size());
    pool.enter([&] {
      for (int end = 0; end <= 5000; end += 25) {
        CpuTeam<true>{pool}.for_each(0, end, [&](int i) { ++runs[i]; }, 1 + end % 7);
        for (int i = 0; i < end; ++i) ++expected[i];
      }
    });
    EXPECT_EQ(runs, expected);
  }
}

TEST(CpuExecutor, SortingIsStable) {
  ThreadPool pool(3);
  CpuExecutor run(pool);
  std::mt19937 random(1);
  std::vector<Word64> keys(7001);
  for (Word64& key : keys) key = random() % 50;
  std::vector<int> values(keys.size());
  std::iota(values.begin(), values.end(), 0);
  std::vector<int> expected = values;
  std::ranges::stable_sort(expected, {}, [&](int i) { return keys[i]; });
  const Buffer<std::byte> scratch(run, run.sort_scratch_size(7001));
  run.sort_pairs("sort", span_of(keys), span_of(values), scratch.span());
  EXPECT_EQ(values, expected);
  EXPECT_TRUE(std::ranges::is_sorted(keys));
}

TEST(CpuExecutor, AFullListHaltsTheRestOfTheStep) {
  ThreadPool pool(2);
  CpuExecutor run(pool);
  std::vector<int> items(10);
  int size = 0;
  int halt = 0;
  bool went_on = false;
  const auto record = [&] {
    run.collect("fill", {11}, List<int>{span_of(items), &size, &halt},
                [](int i, Emit<CpuExecutor, int>& emit) { emit(i); });
    run.for_each("go on", {1}, [&](int) { went_on = true; });
  };
  run.submit({record, {}, &halt, &halt, sizeof(halt)});
  EXPECT_EQ(halt, 1);
  EXPECT_FALSE(went_on);
}

}  // namespace
}  // namespace topple
