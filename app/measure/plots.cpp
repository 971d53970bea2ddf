#include "app/measure/plots.h"

#include <implot.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>

#include "app/panels/gui.h"

namespace topple::app {
namespace {

constexpr std::array<ImU32, 4> line_colours{IM_COL32(255, 112, 99, 255), IM_COL32(110, 214, 120, 255), theme::accent,
                                            theme::text};

struct Series {
  const char* name;
  std::function<double(const LogEntry&)> value;
};

void plot_series(const PlotSpan& span, const Series& series, ImU32 colour) {
  std::vector<ImPlotPoint> points;
  const LogEntry* before = nullptr;
  for (const LogEntry& entry : span.entries) {
    const double time = static_cast<double>(entry.step) * span.dt;
    if (before != nullptr && entry.step > before->step + span.stride) points.emplace_back(time, NAN);
    points.emplace_back(time, series.value(entry));
    before = &entry;
  }
  if (points.empty()) return;
  ImPlot::SetNextLineStyle(ImGui::ColorConvertU32ToFloat4(colour), em(0.1F));
  ImPlot::PlotLine(series.name, &points[0].x, &points[0].y, static_cast<int>(points.size()), 0, 0, sizeof(ImPlotPoint));
}

struct Plot {
  const char* quantity;
  std::vector<Series> lines;
};

Plot by_axis(const char* quantity, Position (*vector)(const LogEntry&)) {
  const auto along = [&](int axis) { return [=](const LogEntry& entry) { return vector(entry)[axis]; }; };
  return {quantity, {{"x", along(0)}, {"y", along(1)}, {"z", along(2)}}};
}

/// One above the other, with one legend and one axis of time.
void stack_plots(const PlotSpan& span, std::initializer_list<Plot> plots) {
  const auto count = static_cast<int>(plots.size());
  const ImVec2 size{-1, std::max(ImGui::GetContentRegionAvail().y, em(4 + 5.0F * count))};
  ImPlot::PushStyleVar(ImPlotStyleVar_FitPadding, ImVec2(0, 0.15F));
  ImPlot::PushStyleVar(ImPlotStyleVar_PlotPadding, ImVec2(em(0.3F), em(0.3F)));
  ImPlot::PushStyleColor(ImPlotCol_FrameBg, ImU32{0});
  if (ImPlot::BeginSubplots("##plots", count, 1, size, ImPlotSubplotFlags_ShareItems | ImPlotSubplotFlags_NoMenus)) {
    for (const Plot& plot : plots) {
      if (!ImPlot::BeginPlot("", {}, ImPlotFlags_NoMenus | ImPlotFlags_NoBoxSelect)) continue;
      const bool last = &plot == plots.end() - 1;
      ImPlot::SetupAxes(last ? "time (s)" : nullptr, plot.quantity, 0, ImPlotAxisFlags_AutoFit);
      ImPlot::SetupAxisLimits(ImAxis_X1, span.start, span.end, ImPlotCond_Always);
      const auto* colour = line_colours.begin();
      for (const Series& series : plot.lines) plot_series(span, series, *colour++);
      ImPlot::EndPlot();
    }
    ImPlot::EndSubplots();
  }
  ImPlot::PopStyleColor();
  ImPlot::PopStyleVar(2);
}

Plot position_plot() {
  return by_axis("position (m)", [](const LogEntry& entry) { return entry.motion.position; });
}

Plot velocity_plot() {
  return by_axis("velocity (m/s)", [](const LogEntry& entry) { return widen(entry.motion.velocity); });
}

std::vector<LogEntry> entries_of(const PlotSpan& span, int LogEntry::* whose, int id) {
  std::vector<LogEntry> own;
  std::ranges::copy_if(span.entries, std::back_inserter(own),
                       [&](const LogEntry& entry) { return entry.*whose == id; });
  return own;
}

}  // namespace

void plot_energy(const PlotSpan& span) {
  const Plot energy{"energy (J)",
                    {{"kinetic", [](const LogEntry& entry) { return entry.totals.kinetic; }},
                     {"potential", [](const LogEntry& entry) { return entry.totals.potential; }},
                     {"springs", [](const LogEntry& entry) { return entry.totals.springs; }},
                     {"total", [](const LogEntry& entry) { return entry.totals.energy(); }}}};
  stack_plots(span, {energy});
}

void plot_momentum(const PlotSpan& span) {
  stack_plots(span,
              {by_axis("linear (kg m/s)", [](const LogEntry& entry) { return entry.totals.momentum; }),
               by_axis("angular (kg m²/s)", [](const LogEntry& entry) { return entry.totals.angular_momentum; })});
}

void plot_motion(const PlotSpan& span, int body) {
  const std::vector<LogEntry> own = entries_of(span, &LogEntry::body, body);
  stack_plots({own, span.dt, span.start, span.end},
              {position_plot(), velocity_plot(),
               by_axis("spin (rad/s)", [](const LogEntry& entry) { return widen(entry.motion.angular_velocity); })});
}

void plot_charge(const PlotSpan& span, int charge) {
  constexpr int most_steps_in_a_frame = 64;
  const std::vector<LogEntry> own = entries_of(span, &LogEntry::charge, charge);
  stack_plots({own, span.dt, span.start, span.end, most_steps_in_a_frame}, {position_plot(), velocity_plot()});
}

}  // namespace topple::app
