#pragma once

#include "app/inspector/tally.h"
#include "engine/simulation.h"

namespace topple::app {

/// Takes the step that follows a snapshot many times over, in a world of its own. The back end must outlive it.
class Rerun {
 public:
  Rerun(Backend& backend, const Scene& scene, Snapshot start, LaunchMode launch, int runs);

  /// Runs it at least once, and again until `ms` have passed or all the runs are done.
  void advance(float ms);

  [[nodiscard]] bool is_done() const { return done_ == runs_; }
  [[nodiscard]] int done() const { return done_; }
  [[nodiscard]] int runs() const { return runs_; }
  [[nodiscard]] std::int64_t step() const { return step_; }
  [[nodiscard]] const Tally& tally() const { return tally_; }

 private:
  std::vector<StepProfile> run_once();

  std::unique_ptr<Simulation> simulation_;
  std::int64_t step_;
  Snapshot start_;
  int runs_;
  int done_ = 0;
  Tally tally_;
};

}  // namespace topple::app
