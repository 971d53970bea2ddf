#include "app/panels/timing_table.h"

#include <algorithm>

namespace topple::app {
namespace {

constexpr int memory_in_steps = 20;

template <class Row>
Row& row_named(std::vector<Row>& rows, std::string_view name) {
  const auto found = std::ranges::find(rows, name, &Row::name);
  return found != rows.end() ? *found : rows.emplace_back(Row{name});
}

}  // namespace

void TimingTable::add(const StepProfile& profile) {
  steps_ = std::min(steps_ + 1, memory_in_steps);
  const float weight = 1 / static_cast<float>(steps_);
  step_ms_ += (profile.ms - step_ms_) * weight;
  timer_ms_ = profile.timer_ms;
  for (Stage& stage : stages_) {
    stage.ms *= 1 - weight;
    for (Kernel& kernel : stage.kernels) kernel = {kernel.name, kernel.ms * (1 - weight)};
  }
  for (const TimedSpan& span : profile.spans) {
    Stage& stage = row_named(stages_, span.stage);
    Kernel& kernel = row_named(stage.kernels, span.name);
    stage.ms += span.ms * weight;
    kernel.ms += span.ms * weight;
    ++kernel.calls;
  }
}

}  // namespace topple::app
