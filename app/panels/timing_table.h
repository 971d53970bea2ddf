#pragma once

#include <string_view>
#include <vector>

#include "engine/compute/profile.h"

namespace topple::app {

/// Each kernel's time per step, averaged over about the last twenty steps so that it can be read.
class TimingTable {
 public:
  struct Kernel {
    std::string_view name;
    float ms = 0;
    int calls = 0;  ///< in the last step
  };
  struct Stage {
    std::string_view name;
    float ms = 0;
    std::vector<Kernel> kernels;
  };

  void add(const StepProfile& profile);

  /// In order of first launch, as are their kernels.
  [[nodiscard]] const std::vector<Stage>& stages() const { return stages_; }
  [[nodiscard]] float step_ms() const { return step_ms_; }
  [[nodiscard]] float timer_ms() const { return timer_ms_; }

 private:
  std::vector<Stage> stages_;
  float step_ms_ = 0;
  float timer_ms_ = 0;
  int steps_ = 0;
};

}  // namespace topple::app
