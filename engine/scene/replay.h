// Doing to a simulation what a user did. The window and every command go through here, and so get the same bits.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "engine/scene/apply.h"
#include "engine/simulation.h"

namespace topple {

/// Brings the simulation into line with a change that has just been applied to the document, which is left as it is.
void enact(Simulation& simulation, Document& document, const Change& change, const Journal& journal);

/// Null if there is none at that step.
const Checkpoint* checkpoint_at(std::span<const Checkpoint> checkpoints, std::int64_t step);
/// What to tell the user of a checkpoint that was missed.
std::string divergence_message(std::int64_t step);

/// Steps a simulation of a project from its start, and makes each recorded change when it is due.
class Replay {
 public:
  /// The document changes along with the simulation. All must outlive the replay. `source` names the scene in the
  /// warning that goes to standard error if the run parts from the recorded one.
  Replay(Document& document, Simulation& simulation, const Recording& recording, std::string source);

  void step() {
    simulation_->step();
    after_step();
  }
  /// For a caller that takes each step itself.
  void after_step();
  /// The step of the first checkpoint that was missed.
  [[nodiscard]] std::optional<std::int64_t> diverged_at() const { return diverged_at_; }

 private:
  Document* document_;
  Simulation* simulation_;
  const Recording* recording_;
  std::string source_;
  std::int64_t steps_ = 0;
  std::size_t next_command_ = 0;
  std::optional<std::int64_t> diverged_at_;
};

}  // namespace topple
