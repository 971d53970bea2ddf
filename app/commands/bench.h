#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/commands/options.h"

namespace topple {

struct BenchOptions {
  std::vector<std::string> sources;  ///< none for the whole suite
  SceneOptions scene;                ///< its `source` is not used
  StepOptions stepping;
  std::optional<std::string> csv;
  std::optional<std::string> compare;
};

int run_bench(const BenchOptions& options);

}  // namespace topple
