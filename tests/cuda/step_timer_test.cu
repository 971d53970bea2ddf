#include <gtest/gtest.h>

#include "cuda/backend.h"
#include "cuda/executor.cuh"
#include "tests/support/planted_time.h"

namespace topple {
namespace {

struct Spin {
  TOPPLE_HD void operator()([[maybe_unused]] float ms) const {
#ifdef __CUDA_ARCH__
    const Word64 end = global_time() + static_cast<Word64>(ms * 1e6F);
    while (global_time() < end) {
    }
#endif
  }
};

/// Work that the executor knows nothing of, as another program's would be.
__global__ void stall() { Spin{}(planted_ms); }

constexpr float slack_ms = planted_ms / 10;

class CudaTimers : public testing::TestWithParam<LaunchMode> {
 protected:
  void SetUp() override {
    try {
      run.emplace(device.emplace()).set_timing(TimerLevel::kernels, GetParam());
    } catch (const NoUsableGpu& error) {
      GTEST_SKIP() << error.what();
    }
  }

  std::optional<CudaDevice> device;
  std::optional<CudaExecutor> run;
};

TEST_P(CudaTimers, ASlowKernelLandsOnItsOwnRowAndOnNoNeighbour) {
  const StepProfile profile = profile_planted<Spin>(*run, planted_ms);
  ASSERT_EQ(profile.spans.size(), 3);
  for (const TimedSpan& span : profile.spans) {
    EXPECT_NEAR(span.ms, span.name == "suspect" ? planted_ms : 0, slack_ms) << span.name;
    EXPECT_LT(span.gap_ms, slack_ms) << span.name;
  }
  EXPECT_EQ(profile.spans[1].items, planted_items);
  EXPECT_GT(profile.spans[1].shape.registers, 0);
}

TEST_P(CudaTimers, AStallLandsOnTheGapAndOnNoKernel) {
  const StepProfile profile = profile_planted<Spin>(*run, 0, [&] { stall<<<1, 1, 0, device->stream()>>>(); });
  ASSERT_EQ(profile.spans.size(), 3);
  for (const TimedSpan& span : profile.spans) {
    EXPECT_LT(span.ms, slack_ms) << span.name;
    EXPECT_NEAR(span.gap_ms, span.name == "suspect" ? planted_ms : 0, slack_ms) << span.name;
  }
}

TEST_P(CudaTimers, EachPhaseGetsItsShare) {
  const StepProfile profile = profile_phases<Spin>(*run);
  ASSERT_EQ(profile.spans.size(), 2);
  for (const TimedSpan& span : profile.spans) {
    EXPECT_NEAR(span.phase_shares[0], 0.25, 0.03) << span.name;
    EXPECT_NEAR(span.phase_shares[1], 0.75, 0.03) << span.name;
    EXPECT_EQ(span.phase_shares[2], 0) << span.name;
  }
}

TEST_P(CudaTimers, KernelsGapsAndTimersAddUpToWhatEventsMeasure) {
  const std::array events{make_event(cudaEventDefault), make_event(cudaEventDefault)};
  const auto mark = [&](int i) {
    const unsigned flags = GetParam() == LaunchMode::graph ? cudaEventRecordExternal : cudaEventRecordDefault;
    check_cuda(cudaEventRecordWithFlags(events[i].get(), device->stream(), flags), "recording an event");
  };
  const StepProfile profile = profile_of(*run, [&] {
    run->stage("many");
    mark(0);
    for (int i = 0; i < 200; ++i) run->for_each("short", {1}, LastItemWaits<Spin>{0.005F, 1});
    mark(1);
  });
  float ms = 0;
  check_cuda(cudaEventElapsedTime(&ms, events[0].get(), events[1].get()), "reading a timer");
  EXPECT_NEAR(sum_of_parts(profile) / ms, 1, 0.03);
}

TEST_P(CudaTimers, AtTheStageLevelASlowKernelLandsOnItsStage) {
  run->set_timing(TimerLevel::stages, GetParam());
  const StepProfile profile = profile_planted<Spin>(*run, planted_ms);
  ASSERT_EQ(profile.spans.size(), 2);
  EXPECT_LT(profile.spans[0].ms, slack_ms);
  EXPECT_NEAR(profile.spans[1].ms, planted_ms, slack_ms);
}

INSTANTIATE_TEST_SUITE_P(, CudaTimers, testing::Values(LaunchMode::graph, LaunchMode::plain),
                         [](const auto& test) { return test.param == LaunchMode::graph ? "InAGraph" : "Plain"; });

}  // namespace
}  // namespace topple
