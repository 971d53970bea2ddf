#include "app/fields/census_panel.h"

#include <fmt/format.h>
#include <implot.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "app/fields/census_file.h"
#include "app/files/files.h"
#include "app/panels/gui.h"
#include "engine/io/files.h"

namespace topple::app {
namespace {

constexpr double seconds_between_counts = 0.2;
constexpr auto fate_names = std::to_array({"On the line", "Escaped to the north", "Escaped to the south"});
constexpr auto fate_colours = std::to_array({theme::accent, IM_COL32(96, 240, 140, 255), theme::warning});

/// From the first that is not empty to one past the last, with a margin. All of them if all are empty.
template <class Counts>
std::pair<int, int> bins_in_use(const Counts& counts) {
  constexpr int margin = 5;
  const auto bins = static_cast<int>(counts[0].size());
  int first = bins;
  int end = 0;
  for (int bin = 0; bin < bins; ++bin) {
    if (std::ranges::all_of(counts, [&](const auto& of_fate) { return of_fate[bin] == 0; })) continue;
    first = std::min(first, bin);
    end = bin + 1;
  }
  return first < end ? std::pair{std::max(first - margin, 0), std::min(end + margin, bins)} : std::pair{0, bins};
}

/// `edge` gives where a bin begins.
template <class Counts, class Edge>
void plot_histogram(const char* quantity, const Counts& counts, ImPlotScale scale, const Edge& edge) {
  const auto bins = static_cast<int>(counts[0].size());
  const auto [first, end] = scale == ImPlotScale_Linear ? std::pair{0, bins} : bins_in_use(counts);
  constexpr ImPlotFlags flags =
      ImPlotFlags_NoTitle | ImPlotFlags_NoLegend | ImPlotFlags_NoMenus | ImPlotFlags_NoFrame | ImPlotFlags_NoBoxSelect;
  if (!ImPlot::BeginPlot(quantity, {em(17), em(8)}, flags)) return;
  ImPlot::SetupAxes(quantity, nullptr, 0, ImPlotAxisFlags_AutoFit);
  ImPlot::SetupAxisScale(ImAxis_X1, scale);
  ImPlot::SetupAxisLimits(ImAxis_X1, edge(first), edge(end), ImPlotCond_Always);
  if (scale == ImPlotScale_Linear) ImPlot::SetupAxisTicks(ImAxis_X1, edge(0), edge(bins), 7);
  for (int fate = 0; fate < LineCensus::fates; ++fate) {
    std::vector<ImPlotPoint> points;
    for (int bin = 0; bin <= bins; ++bin) points.emplace_back(edge(bin), counts[fate][std::min(bin, bins - 1)]);
    const ImVec4 colour = ImGui::ColorConvertU32ToFloat4(fate_colours[fate]);
    ImPlot::SetNextLineStyle(colour, em(0.1F));
    ImPlot::SetNextFillStyle(colour, 0.2F);
    ImPlot::PlotStairs(fate_names[fate], &points[0].x, &points[0].y, bins + 1, ImPlotStairsFlags_Shaded, 0,
                       sizeof(ImPlotPoint));
  }
  ImPlot::EndPlot();
}

}  // namespace

void CensusPanel::refresh(Editor& editor) {
  const bool can_wait = editor.playback.playing() && ImGui::GetTime() < counted_at_ + seconds_between_counts;
  if (changes_ == editor.changes() || can_wait || !editor.timeline().is_settled()) return;
  changes_ = editor.changes();
  counted_at_ = ImGui::GetTime();
  editor.attempt([&] { census_ = editor.simulation().fields().line_census(); });
}

void CensusPanel::ask_to_export(Desk& desk) const {
  const auto write = [&notices = desk.editor.notices, text = census_csv(census_)](const std::filesystem::path& path) {
    write_file(path, text);
    notices.say("Saved the histograms as " + path.string());
  };
  desk.files.pick({"CSV files", {".csv"}}, true, {"Export the histograms", "Export", "histograms.csv", write});
}

void CensusPanel::show(Desk& desk) {
  if (desk.editor.document().media.fields.lines.empty() || desk.shows_gallery) return;
  const Pixel corner = desk.view.corner + desk.view.size - Pixel(em(0.6F), em(3.4F));  // above the hints
  ImGui::PushFont(nullptr, 13);
  begin_panel("field line", {corner.x, corner.y}, {1, 1});
  if (ImGui::TreeNodeEx("Particles on the field line",
                        ImGuiTreeNodeFlags_DefaultOpen | ImGuiTreeNodeFlags_NoTreePushOnOpen)) {
    refresh(desk.editor);
    for (int fate = 0; fate < LineCensus::fates; ++fate) {
      label(fate_names[fate], fate_colours[fate]);
      label_ending_at(em(17.5F), grouped(std::reduce(census_.pitch[fate].begin(), census_.pitch[fate].end())));
    }
    ImPlot::PushStyleVar(ImPlotStyleVar_PlotPadding, ImVec2(em(0.2F), em(0.2F)));
    ImPlot::PushStyleVar(ImPlotStyleVar_FitPadding, ImVec2(0, 0.08F));
    plot_histogram("Energy, eV", census_.energy, ImPlotScale_Log10, energy_edge);
    plot_histogram("Pitch angle, °", census_.pitch, ImPlotScale_Linear, pitch_edge);
    ImPlot::PopStyleVar(2);
    if (ImGui::Button("Export CSV...")) desk.editor.attempt([&] { ask_to_export(desk); });
  }
  ImGui::End();
  ImGui::PopFont();
}

}  // namespace topple::app
