#pragma once

#include <span>

#include "app/measure/sample_log.h"

namespace topple::app {

/// A stretch of the log, and the times that the axis runs between.
struct PlotSpan {
  std::span<const LogEntry> entries;
  double dt = 0;
  double start = 0;
  double end = 0;
  std::int64_t stride = 1;  ///< a line breaks between entries that are more steps apart
};

// Each fills the rest of the window.
void plot_energy(const PlotSpan& span);
void plot_momentum(const PlotSpan& span);
void plot_motion(const PlotSpan& span, int body);
void plot_charge(const PlotSpan& span, int charge);

}  // namespace topple::app
