#include "app/measure/plots.h"

#include <implot.h>

#include <cmath>
#include <functional>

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
    if (before != nullptr && entry.step > before->step + 1) points.emplace_back(time, NAN);  // breaks the line
    points.emplace_back(time, series.value(entry));
    before = &entry;
  }
  if (points.empty()) return;
  ImPlot::SetNextLineStyle(ImGui::ColorConvertU32ToFloat4(colour), em(0.1F));
  ImPlot::PlotLine(series.name, &points[0].x, &points[0].y, static_cast<int>(points.size()), 0, 0, sizeof(ImPlotPoint));
}

/// `plots_left` counts this one, and shares out the height.
void plot(const PlotSpan& span, const char* quantity, int plots_left, std::initializer_list<Series> lines) {
  const float height = std::max(ImGui::GetContentRegionAvail().y / static_cast<float>(plots_left), em(6));
  ImGui::PushID(quantity);
  ImPlot::PushStyleVar(ImPlotStyleVar_FitPadding, ImVec2(0, 0.15F));
  ImPlot::PushStyleVar(ImPlotStyleVar_PlotPadding, ImVec2(em(0.2F), em(0.2F)));
  if (ImPlot::BeginPlot("##plot", {-1, height}, ImPlotFlags_NoMenus | ImPlotFlags_NoBoxSelect | ImPlotFlags_NoFrame)) {
    ImPlot::SetupAxes(plots_left == 1 ? "time (s)" : nullptr, quantity, 0, ImPlotAxisFlags_AutoFit);
    ImPlot::SetupAxisLimits(ImAxis_X1, span.start, span.end, ImPlotCond_Always);
    ImPlot::SetupLegend(ImPlotLocation_NorthWest, ImPlotLegendFlags_Horizontal);
    const auto* colour = line_colours.begin();
    for (const Series& series : lines) plot_series(span, series, *colour++);
    ImPlot::EndPlot();
  }
  ImPlot::PopStyleVar(2);
  ImGui::PopID();
}

void plot_vector(const PlotSpan& span, const char* quantity, int plots_left,
                 const std::function<Position(const LogEntry&)>& vector) {
  const auto along = [&](int axis) { return [&vector, axis](const LogEntry& entry) { return vector(entry)[axis]; }; };
  plot(span, quantity, plots_left, {{"x", along(0)}, {"y", along(1)}, {"z", along(2)}});
}

}  // namespace

void plot_energy(const PlotSpan& span) {
  plot(span, "energy (J)", 1,
       {{"kinetic", [](const LogEntry& entry) { return entry.totals.kinetic; }},
        {"potential", [](const LogEntry& entry) { return entry.totals.potential; }},
        {"springs", [](const LogEntry& entry) { return entry.totals.springs; }},
        {"total", [](const LogEntry& entry) { return entry.totals.energy(); }}});
}

void plot_momentum(const PlotSpan& span) {
  plot_vector(span, "linear (kg m/s)", 2, [](const LogEntry& entry) { return entry.totals.momentum; });
  plot_vector(span, "angular (kg m²/s)", 1, [](const LogEntry& entry) { return entry.totals.angular_momentum; });
}

void plot_motion(const PlotSpan& span, int body) {
  std::vector<LogEntry> own;
  for (const LogEntry& entry : span.entries) {
    if (entry.body == body) own.push_back(entry);
  }
  const PlotSpan shown{own, span.dt, span.start, span.end};
  plot_vector(shown, "position (m)", 3, [](const LogEntry& entry) { return entry.motion.position; });
  plot_vector(shown, "velocity (m/s)", 2, [](const LogEntry& entry) { return widen(entry.motion.velocity); });
  plot_vector(shown, "spin (rad/s)", 1, [](const LogEntry& entry) { return widen(entry.motion.angular_velocity); });
}

}  // namespace topple::app
