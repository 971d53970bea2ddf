#include "app/inspector/rerun.h"

namespace topple::app {

Rerun::Rerun(Backend& backend, const Scene& scene, Snapshot start, LaunchMode launch, int runs)
    : simulation_(backend.load(scene, {.timers = TimerLevel::kernels, .launch = launch})),
      step_(start.step + 1),
      start_(std::move(start)),
      runs_(runs),
      tally_("step", runs) {
  run_once();  // loads the kernels
}

std::vector<StepProfile> Rerun::run_once() {
  simulation_->restore(start_);
  simulation_->step();
  simulation_->finish();
  return simulation_->take_profiles();
}

void Rerun::advance(float ms) {
  const HostClock::time_point began = HostClock::now();
  while (!is_done()) {
    for (const StepProfile& profile : run_once()) tally_.add_step(profile);
    ++done_;
    if (milliseconds(HostClock::now() - began) > ms) return;
  }
  simulation_.reset();
  start_ = {};
}

}  // namespace topple::app
