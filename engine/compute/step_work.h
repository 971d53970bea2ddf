// How a world hands a whole step to an executor, and what it gets back.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "engine/compute/profile.h"

namespace topple {

/// The most steps that may be submitted and not yet taken back.
inline constexpr int most_queued_steps = 3;

struct StepWork {
  /// Makes the launches.
  std::function<void()> record;
  /// Work with the same number makes the same launches until forget_recordings(), so it may be replayed.
  std::optional<int> recording;
  /// On the back end. Once a kernel sets it, all further launches do nothing.
  int* halt = nullptr;
  /// Memory on the back end to bring to the host when the step ends.
  const void* status = nullptr;
  std::size_t status_bytes = 0;
  /// If set, it is called on the host after each launch, and may copy memory. Such work is never replayed.
  std::function<void(const char* stage, const char* kernel)> after_launch;
};

struct FinishedStep {
  std::vector<std::byte> status;
  StepProfile profile;  ///< with no spans while the timers are off
};

}  // namespace topple
