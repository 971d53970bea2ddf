#include "app/inspector/timeline_view.h"

#include <fmt/format.h>
#include <implot.h>

#include <algorithm>

#include "app/inspector/widgets.h"

namespace topple::app {
namespace {

enum Lane : std::uint8_t { cpu_lane, step_lane, stage_lane, kernel_lane, phase_lane, opengl_lane, lane_count };

constexpr ImU32 gap_colour = IM_COL32(92, 100, 114, 255);
constexpr ImU32 cpu_colour = IM_COL32(170, 184, 204, 255);
constexpr ImU32 opengl_colour = IM_COL32(226, 170, 128, 255);
constexpr ImU32 ink = IM_COL32(16, 20, 26, 255);

void describe(const TimedSpan& span) {
  ImGui::BeginTooltip();
  heading(span.name);
  label(microseconds_text(span.ms) + " µs");
  if (span.stage != span.name) label(span.stage, theme::faint);
  if (span.gap_ms > 0) label(fmt::format("after a gap of {} µs", microseconds_text(span.gap_ms)), theme::faint);
  if (span.items > 0) label(grouped(span.items) + " items", theme::faint);
  if (const LaunchShape& shape = span.shape; shape.grid > 0)
    label(fmt::format("{} blocks of {}, {} registers", shape.grid, shape.block, shape.registers), theme::faint);
  ImGui::EndTooltip();
}

/// Draws spans into the current plot, and notes the one under the mouse.
class Painter {
 public:
  Painter(const TimedFrame& shown, const Figures& step) : origin_(shown.began), step_(step) {}

  void paint(const TimedFrame& frame) {
    for (const TimedSpan& span : frame.cpu) bar(cpu_lane, frame.began, span, cpu_colour);
    for (const TimedSpan& span : frame.opengl) bar(opengl_lane, frame.began, span, opengl_colour);
    for (const StepProfile& profile : frame.steps) paint(profile);
  }

  std::optional<ImPlotRange> hovered;

 private:
  void paint(const StepProfile& profile) {
    const std::string name = fmt::format("step {}", profile.step);
    bar(step_lane, profile.began, {"the simulation", name, 0, profile.ms}, theme::text);
    for (const TimedSpan& span : stages_of(profile))
      bar(stage_lane, profile.began, span, stage_colour(step_, span.stage));
    for (const TimedSpan& span : profile.before) bar(kernel_lane, profile.began, span, theme::text);
    for (const TimedSpan& span : profile.spans) {
      if (span.name == span.stage) continue;
      const ImU32 colour = stage_colour(step_, span.stage);
      bar(kernel_lane, profile.began, gap_before(span), gap_colour);
      bar(kernel_lane, profile.began, span, colour);
      // Phases take turns many times over, so their totals are laid side by side.
      TimedSpan phase{.stage = span.name, .start_ms = span.start_ms};
      for (std::size_t i = 0; i < span.phase_names.size(); ++i) {
        phase = {span.name, span.phase_names[i], phase.start_ms + phase.ms, span.ms * span.phase_shares[i]};
        bar(phase_lane, profile.began, phase, ImGui::GetColorU32(colour, 0.8F));
      }
    }
  }

  void bar(Lane lane, HostClock::time_point base, const TimedSpan& span, ImU32 colour) {
    const double start = std::chrono::duration<double, std::milli>(base - origin_).count() + span.start_ms;
    const ImPlotRange view = ImPlot::GetPlotLimits().X;
    if (span.ms <= 0 || start > view.Max || start + span.ms < view.Min) return;
    const ImVec2 low = ImPlot::PlotToPixels(std::max(start, view.Min), static_cast<int>(lane) + 0.06);
    ImVec2 high = ImPlot::PlotToPixels(std::min(start + span.ms, view.Max), static_cast<int>(lane) + 0.94);
    high.x = std::max(high.x - 1, low.x + 0.5F);
    ImDrawList& list = *ImPlot::GetPlotDrawList();
    list.AddRectFilled(low, high, colour);
    if (high.x - low.x > em(1.5F)) {
      const ImVec4 clip(low.x, low.y, high.x - 2, high.y);
      const std::string text = fmt::format("{}\n{} µs", span.name, microseconds_text(span.ms));
      list.AddText(nullptr, 0, {low.x + 3, low.y + 2}, colour == gap_colour ? theme::text : ink, text.c_str(), nullptr,
                   0, &clip);
    }
    if (hovered || !ImPlot::IsPlotHovered() || !ImGui::IsMouseHoveringRect(low, {high.x + 1, high.y})) return;
    hovered = ImPlotRange(start, start + span.ms);
    describe(span);
  }

  HostClock::time_point origin_;
  const Figures& step_;
};

void set_up_lanes(bool on_gpu) {
  constexpr std::array<double, lane_count> middles{0.5, 1.5, 2.5, 3.5, 4.5, 5.5};
  const std::array names{"CPU", on_gpu ? "CUDA steps" : "CPU steps", "stages", "kernels", "phases", "OpenGL"};
  ImPlot::SetupAxis(ImAxis_Y1, nullptr,
                    ImPlotAxisFlags_Invert | ImPlotAxisFlags_Lock | ImPlotAxisFlags_NoGridLines |
                        ImPlotAxisFlags_NoTickMarks | ImPlotAxisFlags_NoHighlight);
  ImPlot::SetupAxisLimits(ImAxis_Y1, 0, lane_count, ImPlotCond_Always);
  ImPlot::SetupAxisTicks(ImAxis_Y1, middles.data(), lane_count, names.data());
}

}  // namespace

void TimelineView::fit(const TimedFrame& frame) {
  if (fit_ == Fit::neither) return;
  from_ms_ = 0;
  to_ms_ = frame.ms;
  for (const TimedSpan& pass : frame.opengl) to_ms_ = std::max<double>(to_ms_, pass.start_ms + pass.ms);
  if (fit_ == Fit::frame || frame.steps.empty()) return;
  const StepProfile& longest = *std::ranges::max_element(frame.steps, {}, &StepProfile::ms);
  from_ms_ = milliseconds(longest.began - frame.began);
  to_ms_ = from_ms_ + longest.ms;
}

void TimelineView::show(const FrameHistory& history, const Figures& step) {
  const TimedFrame* shown = history.shown();
  if (shown == nullptr) return;
  show_switch("fit", fit_, {"frame", "step"});
  ImGui::SameLine(0, em(1));
  label(fmt::format("Frame {}, {:.2f} ms. Scroll to zoom, drag to pan, double-click a span to fill the view.",
                    shown->number, shown->ms),
        theme::faint);
  fit(*shown);
  const ImVec2 size(-1, std::min(ImGui::GetContentRegionAvail().y, em(24)));
  if (!ImPlot::BeginPlot("##timeline", size, ImPlotFlags_CanvasOnly)) return;
  ImPlot::SetupAxisLinks(ImAxis_X1, &from_ms_, &to_ms_);
  ImPlot::SetupAxisFormat(ImAxis_X1, "%g ms");
  ImPlot::SetupAxisZoomConstraints(ImAxis_X1, 1e-4, 1e5);
  set_up_lanes(shown->steps_on_gpu);
  ImPlot::PushPlotClipRect();
  Painter painter(*shown, step);
  for (const TimedFrame& frame : history.frames()) {
    if (std::abs(frame.number - shown->number) <= 8) painter.paint(frame);
  }
  ImPlot::PopPlotClipRect();
  const bool moved = ImGui::GetIO().MouseWheel != 0 || ImGui::IsMouseDragging(ImGuiMouseButton_Left);
  if (moved && (ImPlot::IsPlotHovered() || ImPlot::IsAxisHovered(ImAxis_X1))) fit_ = Fit::neither;
  ImPlot::EndPlot();
  if (!painter.hovered || !ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) return;
  fit_ = Fit::neither;
  from_ms_ = painter.hovered->Min - 0.05 * painter.hovered->Size();
  to_ms_ = painter.hovered->Max + 0.05 * painter.hovered->Size();
}

}  // namespace topple::app
