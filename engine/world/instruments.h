// Ways to measure and debug a running world. None changes what it simulates, and none costs anything until it is used.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "engine/simulation.h"
#include "engine/world/readings.h"
#include "engine/world/tables.h"

namespace topple {

/// The world as one kernel of a step has just left it.
struct AfterLaunch {
  std::int64_t step = 0;  ///< the one under way; the first is 1
  std::string_view stage;
  std::string_view kernel;  ///< empty for the call that comes before the first
  /// Only those that mean something by now: a scratch buffer is left out until this step has filled it.
  std::span<const Table> tables;

  /// `step 12, kernel "move bodies"`
  [[nodiscard]] std::string moment() const;
};

/// One that throws stops the step there. The world then throws the same message at each step, until it is restored.
using LaunchObserver = std::function<void(const AfterLaunch&)>;

/// Any call but `tables` and `write_tinted` may wait for the queued steps.
class Instruments {
 public:
  Instruments() = default;
  Instruments(const Instruments&) = delete;
  Instruments& operator=(const Instruments&) = delete;
  virtual ~Instruments() = default;

  /// From now on the back end takes a sample, with these bodies in it, at once and after each step, edit and restore.
  /// Asking for what is already being recorded does nothing.
  virtual void start_recording(std::span<const int> bodies) = 0;
  virtual void stop_recording() = 0;
  /// Those since the last call, in the order in which they were taken.
  [[nodiscard]] virtual std::vector<Sample> take_samples() = 0;

  [[nodiscard]] virtual Peaks peaks() = 0;
  /// Of each body, in pascals: the sum of the three normal stresses that its contacts cause, averaged over its volume.
  [[nodiscard]] virtual std::vector<float> stresses() = 0;
  /// As Simulation::write_instances and read_instances, but with the dynamic bodies coloured by `tint`.
  virtual void write_tinted(Instance* destination, float blend, const Tint& tint) = 0;
  virtual void read_tinted(std::span<Instance> destination, float blend, const Tint& tint) = 0;
  /// In no particular order.
  [[nodiscard]] virtual std::vector<Mark> marks(const MarkRequest& request, float blend) = 0;

  /// The named buffers, with the sizes of the newest step that is known to have finished. They hold until the next step
  /// or edit.
  [[nodiscard]] virtual std::vector<Table> tables() = 0;
  /// Its rows in the tables "contacts" and "contact_links", in the order of their keys.
  [[nodiscard]] virtual std::vector<int> contacts_of(int body) = 0;
  /// While the result lives, steps go kernel by kernel and the host waits for each. Observers are called oldest first.
  [[nodiscard]] virtual std::shared_ptr<void> observe(LaunchObserver observer) = 0;
};

}  // namespace topple
