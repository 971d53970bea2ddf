#pragma once

#include "app/measure/lab_bench.h"
#include "app/measure/overlay.h"
#include "app/measure/sample_log.h"
#include "app/measure/scale.h"

namespace topple::app {

/// Arrows, trails, colours and plots.
class MeasurePanel {
 public:
  /// The contents of its bar.
  void show(const LabBench& bench, Overlay& overlay);
  /// Takes the new samples, and brings the scales and trails of `overlay` up to date. Call it whether shown or not.
  void update(const LabBench& bench, bool shown, Overlay& overlay);

 private:
  struct Choices {
    bool velocities = false;
    bool forces = false;
    bool trails = false;
    float seconds = 10;
    Scale speed;
    Scale stress;
    Scale force;
    bool operator==(const Choices&) const = default;
  };

  /// While these stay the same, so does the overlay, and the picture need not be drawn again.
  struct Inputs {
    std::int64_t changes = 0;
    std::int64_t step = 0;
    Choices choices;
    TintBy tint = TintBy::nothing;
    bool operator==(const Inputs&) const = default;
  };

  void show_choices(Overlay& overlay);
  void show_plots(const LabBench& bench);
  void export_log(const LabBench& bench) const;
  void record(const LabBench& bench, bool wanted);
  void fit_scales(const LabBench& bench, Overlay& overlay);
  [[nodiscard]] std::int64_t shown_step(const LabBench& bench) const {
    return bench.scrubbed_step.value_or(log_.step());
  }

  Choices choices_;
  SampleLog log_;
  std::int64_t revision_ = 0;
  int run_ = 0;
  std::optional<Inputs> last_inputs_;
};

}  // namespace topple::app
