// Shows a world to its observers after each kernel, and stops it when one objects or a checked span has a bad index.
#pragma once

#include <set>
#include <string>

#include "engine/compute/buffer.h"
#include "engine/world/instruments.h"
#include "engine/world/world_view.h"

namespace topple {

/// A further value of Status::halt, which no growth clears.
inline constexpr int stopped_by_check = -1;

class LaunchWatch {
 public:
  /// It must be made before the world's other buffers are viewed. `lanes` is the executor's.
  LaunchWatch(Memory& memory, int lanes);

  [[nodiscard]] std::shared_ptr<void> add(LaunchObserver observer);
  [[nodiscard]] bool has_observers();

  /// For a world at rest.
  void begin_step(const WorldView& world, std::int64_t step);
  /// An executor is in mid-step here, so a failure halts the step and waits for `throw_if_failed`.
  void after_launch(const WorldView& world, std::string_view stage, std::string_view kernel);

  /// Throws std::runtime_error, until `forgive`.
  void throw_if_failed(const WorldView& world, const Status& status);
  void forgive();

 private:
  void show(const WorldView& world, const Status& status, std::string_view stage, std::string_view kernel);
  /// Empty if no index has been out of range.
  [[nodiscard]] std::string describe_fault(const WorldView& world) const;

  Memory& memory_;
  int lanes_;
  Buffer<IndexFault> fault_{memory_};
  std::vector<std::weak_ptr<LaunchObserver>> observers_;
  std::int64_t step_ = 0;
  std::set<std::string_view> launched_;  ///< in this step
  std::string failure_;
};

}  // namespace topple
