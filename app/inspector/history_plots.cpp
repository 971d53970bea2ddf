#include "app/inspector/history_plots.h"

#include <fmt/format.h>
#include <implot.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "app/inspector/widgets.h"
#include "app/measure/scale.h"

namespace topple::app {
namespace {

template <class Value>
std::vector<double> over_frames(const FrameHistory& history, const Value& value) {
  std::vector<double> values;
  for (const TimedFrame& frame : history.frames()) values.push_back(std::invoke(value, frame));
  return values;
}

double largest(const std::vector<double>& values) { return values.empty() ? 0 : std::ranges::max(values); }

void set_up_axes(double top) {
  ImPlot::SetupAxes(nullptr, nullptr, ImPlotAxisFlags_NoDecorations, ImPlotAxisFlags_NoHighlight);
  ImPlot::SetupAxesLimits(-0.5, FrameHistory::length - 0.5, 0, top > 0 ? 1.1 * top : 1, ImPlotCond_Always);
}

void mark_opened_frame(const FrameHistory& history) {
  if (!history.frozen()) return;
  const auto at = static_cast<double>(
      std::ranges::find(history.frames(), history.shown()->number, &TimedFrame::number) - history.frames().begin());
  ImPlot::SetNextLineStyle(ImColor(theme::warning), 2);
  ImPlot::PlotInfLines("##opened", &at, 1);
}

void plot_line(const std::string& name, const std::vector<double>& values) {
  ImPlot::SetNextLineStyle(IMPLOT_AUTO_COL, 1.5F);
  ImPlot::PlotLine(name.c_str(), values.data(), static_cast<int>(values.size()));
}

double steps_ms(const TimedFrame& frame) {
  double ms = 0;
  for (const StepProfile& profile : frame.steps) ms += profile.ms;
  return ms;
}

template <auto member>
int count_of(const TimedFrame& frame) {
  return frame.stats.*member;
}

double megabytes_in(const TimedFrame& frame, std::string_view buffer) {
  const auto found = std::ranges::find(frame.buffers, buffer, &BufferSize::name);
  return found != frame.buffers.end() ? static_cast<double>(found->bytes) / 1e6 : 0;
}

}  // namespace

std::optional<std::int64_t> show_frame_bars(const FrameHistory& history) {
  if (!ImPlot::BeginPlot("##frames", {-1, em(5)}, ImPlotFlags_CanvasOnly)) return std::nullopt;
  const std::array series{std::pair{IM_COL32(92, 100, 114, 255), over_frames(history, &TimedFrame::ms)},
                          std::pair{theme::accent, over_frames(history, steps_ms)}};
  set_up_axes(largest(series[0].second));
  ImPlot::SetupAxisFormat(ImAxis_Y1, "%g ms");
  // The plot is too low for the ticks that it would choose.
  ImPlot::SetupAxisTicks(ImAxis_Y1, 0, round_up(static_cast<float>(std::max(largest(series[0].second), 1e-3)) / 2.5F),
                         2);
  for (const auto& [colour, ms] : series) {
    ImPlot::SetNextFillStyle(ImColor(colour));
    ImPlot::SetNextLineStyle({}, 0);
    ImPlot::PlotBars("##ms", ms.data(), static_cast<int>(ms.size()), 0.8);
  }
  if (history.threshold.armed) {
    ImPlot::SetNextLineStyle(ImColor(theme::error));
    ImPlot::PlotInfLines("##threshold", &history.threshold.ms, 1, ImPlotInfLinesFlags_Horizontal);
  }
  mark_opened_frame(history);
  std::optional<std::int64_t> clicked;
  const auto under_mouse = ImPlot::IsPlotHovered() ? std::lround(ImPlot::GetPlotMousePos().x) : -1;
  if (under_mouse >= 0 && under_mouse < std::ssize(history.frames())) {
    const TimedFrame& frame = history.frames()[under_mouse];
    ImGui::SetTooltip("%s", fmt::format("Frame {}: {:.2f} ms; its steps {:.3f} ms. Click to open it.", frame.number,
                                        frame.ms, steps_ms(frame))
                                .c_str());
    if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) clicked = frame.number;
  }
  ImPlot::EndPlot();
  return clicked;
}

void show_count_plots(const FrameHistory& history) {
  using Count = std::pair<const char*, int (*)(const TimedFrame&)>;
  constexpr auto counts = std::to_array<Count>({{"bodies", [](const TimedFrame& frame) { return frame.bodies; }},
                                                {"awake", count_of<&StepStats::awake_bodies>},
                                                {"pairs", count_of<&StepStats::pairs>},
                                                {"contacts", count_of<&StepStats::contacts>},
                                                {"colours", count_of<&StepStats::colours>},
                                                {"islands", count_of<&StepStats::islands>}});
  if (history.shown() == nullptr || !ImPlot::BeginSubplots("##counts", 3, 2, {-1, -1}, ImPlotSubplotFlags_NoMenus))
    return;
  for (const auto& [name, count] : counts) {
    const std::string title = fmt::format("{}: {}###{}", name, grouped(count(*history.shown())), name);
    if (!ImPlot::BeginPlot(title.c_str(), {}, ImPlotFlags_NoLegend | ImPlotFlags_NoMenus | ImPlotFlags_NoInputs))
      continue;
    const std::vector<double> values = over_frames(history, count);
    set_up_axes(largest(values));
    plot_line(name, values);
    mark_opened_frame(history);
    ImPlot::EndPlot();
  }
  ImPlot::EndSubplots();
}

void show_memory_plot(const FrameHistory& history) {
  const TimedFrame* shown = history.shown();
  if (shown == nullptr) return;
  label(fmt::format("{:.2f} MB in all. Click a name to hide its line.",
                    static_cast<double>(shown->stats.memory_bytes) / 1e6),
        theme::faint);
  if (!ImPlot::BeginPlot("##memory", {-1, -1}, ImPlotFlags_NoMenus | ImPlotFlags_NoBoxSelect)) return;
  ImPlot::SetupAxes(nullptr, "MB", ImPlotAxisFlags_NoDecorations, ImPlotAxisFlags_AutoFit);
  ImPlot::SetupAxisLimits(ImAxis_X1, 0, FrameHistory::length, ImPlotCond_Always);
  ImPlot::SetupLegend(ImPlotLocation_NorthEast, ImPlotLegendFlags_Outside);
  std::vector<BufferSize> buffers = shown->buffers;
  std::ranges::stable_sort(buffers, std::greater(), &BufferSize::bytes);
  for (const BufferSize& buffer : buffers) {
    plot_line(fmt::format("{0}: {1:.3f} MB###{0}", buffer.name, megabytes_in(*shown, buffer.name)),
              over_frames(history, [&](const TimedFrame& frame) { return megabytes_in(frame, buffer.name); }));
  }
  mark_opened_frame(history);
  ImPlot::EndPlot();
}

}  // namespace topple::app
