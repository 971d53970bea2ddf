#include "app/inspector/rerun.h"

#include <gtest/gtest.h>

#include "engine/scene/load.h"

namespace topple::app {
namespace {

TEST(Rerun, EveryRunDoesTheSameWork) {
  const auto backend = open_cpu_backend(1);
  const Document scene = load_project("pile:2").document;
  const auto simulation = backend->load(scene, {});
  for (int i = 0; i < 40; ++i) simulation->step();
  const auto items_over = [&](int runs) {
    Rerun rerun(*backend, scene, simulation->snapshot(), LaunchMode::graph, runs);
    while (!rerun.is_done()) rerun.advance(0);
    const Figures step = rerun.tally().figures();
    EXPECT_EQ(rerun.step(), 41);
    EXPECT_EQ(step.samples.size(), runs);
    std::vector<double> items;
    for (const Figures& stage : step.parts) {
      for (const Figures& kernel : stage.parts) items.push_back(kernel.items);
    }
    return items;
  };
  const std::vector<double> once = items_over(1);
  EXPECT_GT(once.size(), 8);
  EXPECT_EQ(items_over(8), once);
}

}  // namespace
}  // namespace topple::app
