#include "app/inspector/table_view.h"

#include <fmt/format.h>
#include <implot.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "app/inspector/widgets.h"

namespace topple::app {
namespace {

constexpr float least_shown_ms = 5e-5F;  // less is printed as 0.0
constexpr ImU32 faster = IM_COL32(120, 220, 140, 255);

enum class Style : std::uint8_t { time, count, fraction, percent };

struct NumberColumn {
  const char* name;
  const char* meaning;
  Style style;
  double (*value)(const Figures&);
};

template <auto member>
double figure(const Figures& row) {
  return std::invoke(member, row);
}

template <auto member>
double of_shape(const Figures& row) {
  return row.shape.*member;
}

constexpr auto columns = std::to_array<NumberColumn>({
    {"calls", "Launches in each step or frame", Style::fraction, figure<&Figures::calls>},
    {"last µs", "In the latest step or frame", Style::time, figure<&Figures::last_ms>},
    {"mean", "Microseconds in each step or frame", Style::time, figure<&Figures::mean_ms>},
    {"p50", "The median", Style::time, figure<&Figures::p50_ms>},
    {"p99", "One in a hundred takes longer", Style::time, figure<&Figures::p99_ms>},
    {"gap", "Idle microseconds before it, which count under gaps", Style::time, figure<&Figures::gap_ms>},
    {"share", "Of its group", Style::percent, figure<&Figures::share>},
    {"items", "Items, or groups for a launch with a block for each", Style::count, figure<&Figures::items>},
    {"ns/item", "The mean time over the items", Style::fraction, figure<&Figures::ns_per_item>},
    {"grid", "Blocks", Style::count, of_shape<&LaunchShape::grid>},
    {"block", "Threads in a block", Style::count, of_shape<&LaunchShape::block>},
    {"regs", "Registers for each thread", Style::count, of_shape<&LaunchShape::registers>},
    {"shared", "Bytes of shared memory for each block", Style::count, of_shape<&LaunchShape::shared_bytes>},
    {"local", "Bytes of local memory for each thread", Style::count, of_shape<&LaunchShape::local_bytes>},
    {"occup.", "The occupancy that its resources allow", Style::percent, of_shape<&LaunchShape::occupancy>},
});
constexpr int shape_columns = 6;

// The table's columns: the name, the sparkline, the change, and then `columns`.
constexpr int change_column = 2;
constexpr int first_number_column = 3;

std::string text_of(double value, Style style) {
  if (value == 0) return {};
  if (style == Style::time) return microseconds_text(value);
  if (style == Style::percent) return fmt::format("{:.1f}%", value * 100);
  if (style == Style::count || value >= 100) return grouped(std::llround(value));
  return fmt::format("{:.3g}", std::round(value * 1000) / 1000);
}

void show_at_right(const std::string& text, ImU32 colour) {
  const float spare = ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(text.c_str()).x;
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(spare, 0.0F));
  label(text, colour);
}

/// From 0 to the longest sample. Each point is the longest of those that it stands for, so no spike is lost.
void show_sparkline(std::span<const float> samples, ImU32 colour) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size(em(5), em(1));
  ImGui::Dummy(size);
  if (samples.size() < 2 || !ImGui::IsItemVisible()) return;
  const float top = std::max(std::ranges::max(samples), 1e-9F);
  const std::size_t count = std::min<std::size_t>(samples.size(), 50);
  std::vector<ImVec2> points;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t first = samples.size() * i / count;
    const float ms = std::ranges::max(samples.subspan(first, samples.size() * (i + 1) / count - first));
    points.emplace_back(corner.x + size.x * i / (count - 1), corner.y + size.y * (1 - 0.9F * ms / top));
  }
  ImGui::GetWindowDrawList()->AddPolyline(points.data(), static_cast<int>(count), colour, 0, 1);
}

void show_change(const Figures& row, const Figures* before) {
  if (before == nullptr) {
    show_at_right("new", theme::faint);
    return;
  }
  const TimeChange change = change_from(*before, row);
  const ImU32 clear_colour = change.ms > 0 ? theme::error : faster;
  show_at_right(fmt::format("{}{} ± {}", change.ms > 0 ? "+" : "", microseconds_text(change.ms),
                            microseconds_text(change.noise_ms)),
                change.is_clear() && std::abs(change.ms) >= least_shown_ms ? clear_colour : theme::faint);
  ImGui::SetItemTooltip("From %s to %s µs%s", microseconds_text(before->mean_ms).c_str(),
                        microseconds_text(row.mean_ms).c_str(), change.is_clear() ? "" : ", which is within the noise");
}

const Figures* part_of(const Figures* row, std::string_view name) { return row != nullptr ? row->part(name) : nullptr; }

/// As the heading that was clicked says, or else in order of launch.
std::vector<const Figures*> sorted_parts(const Figures& row, const Figures* before) {
  std::vector<const Figures*> parts;
  for (const Figures& part : row.parts) parts.push_back(&part);
  const ImGuiTableSortSpecs* sorting = ImGui::TableGetSortSpecs();
  if (sorting == nullptr || sorting->SpecsCount == 0) return parts;
  const int column = sorting->Specs->ColumnIndex;
  const auto key = [&](const Figures* part) -> std::pair<double, std::string_view> {
    if (column >= first_number_column) return {columns[column - first_number_column].value(*part), {}};
    if (column != change_column) return {0, part->name};
    const Figures* earlier = part_of(before, part->name);
    return {part->mean_ms - (earlier != nullptr ? earlier->mean_ms : 0), {}};
  };
  std::ranges::stable_sort(parts, {}, key);
  if (sorting->Specs->SortDirection == ImGuiSortDirection_Descending) std::ranges::reverse(parts);
  return parts;
}

const Figures* find_row(const Capture& capture, std::span<const std::string_view> path) {
  const auto* tree = std::ranges::find(capture, path.front(), &Figures::name);
  const Figures* row = tree != capture.end() ? tree : nullptr;
  for (const std::string_view name : path.subspan(1)) row = part_of(row, name);
  return row;
}

void show_histogram(const Figures* row, const Figures* before) {
  if (row == nullptr || row->samples.empty()) return;
  const auto in_microseconds = [](const Figures* figures) {
    std::vector<float> samples = figures != nullptr ? figures->samples : std::vector<float>();
    for (float& sample : samples) sample *= 1000;
    return samples;
  };
  const std::array series{std::pair{"baseline", in_microseconds(before)}, std::pair{"now", in_microseconds(row)}};
  ImPlotRange range(huge, 0);
  for (const auto& [name, samples] : series) {
    for (const double sample : samples) range = {std::min(range.Min, sample), std::max(range.Max, sample + 0.1)};
  }
  label(fmt::format("{}: µs in each of the last {}", row->name, row->samples.size()), theme::faint);
  if (!ImPlot::BeginPlot("##histogram", {-1, -1}, ImPlotFlags_NoMenus | ImPlotFlags_NoInputs)) return;
  ImPlot::SetupAxes(nullptr, nullptr, ImPlotAxisFlags_AutoFit, ImPlotAxisFlags_AutoFit);
  ImPlot::SetupLegend(ImPlotLocation_NorthEast);
  for (const auto& [name, samples] : series) {
    if (samples.empty()) continue;
    ImPlot::SetNextFillStyle(ImColor(name == series[1].first ? theme::accent : theme::warning), 0.6F);
    ImPlot::PlotHistogram(name, samples.data(), static_cast<int>(samples.size()), 80, 1, range);
  }
  ImPlot::EndPlot();
}

void set_up_columns(bool compares, bool shows_shapes) {
  constexpr int largest_first = ImGuiTableColumnFlags_PreferSortDescending;
  const auto only_if = [](bool shown) { return shown ? 0 : ImGuiTableColumnFlags_Disabled; };
  ImGui::TableSetupScrollFreeze(1, 1);
  ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_NoHide, em(15));
  ImGui::TableSetupColumn("history", ImGuiTableColumnFlags_NoSort, em(5));
  ImGui::TableSetupColumn("change µs", largest_first | only_if(compares), em(7));
  for (int i = 0; i < std::ssize(columns); ++i) {
    const bool is_shape = i >= std::ssize(columns) - shape_columns;
    ImGui::TableSetupColumn(columns[i].name, largest_first | only_if(shows_shapes || !is_shape),
                            em(is_shape ? 3.5F : 4.1F));
  }
  ImGui::TableNextRow(ImGuiTableRowFlags_Headers);
  for (int i = 0; i < ImGui::TableGetColumnCount(); ++i) {
    if (!ImGui::TableSetColumnIndex(i)) continue;
    ImGui::TableHeader(ImGui::TableGetColumnName(i));
    if (i >= first_number_column) ImGui::SetItemTooltip("%s", columns[i - first_number_column].meaning);
  }
}

}  // namespace

void TableView::show_row(const Figures& row, const Figures* before, unsigned colour, Path path) {
  path.push_back(row.name);
  const bool is_group = row.kind != RowKind::kernel && row.kind != RowKind::phase;
  const ImU32 plain_colour = row.kind == RowKind::phase ? theme::faint : theme::text;
  const ImU32 text_colour = is_group ? colour : plain_colour;
  ImGuiTreeNodeFlags flags = ImGuiTreeNodeFlags_DefaultOpen | ImGuiTreeNodeFlags_OpenOnArrow |
                             ImGuiTreeNodeFlags_OpenOnDoubleClick | ImGuiTreeNodeFlags_SpanAllColumns;
  if (row.parts.empty()) flags |= ImGuiTreeNodeFlags_Leaf;
  if (path == picked_) flags |= ImGuiTreeNodeFlags_Selected;

  ImGui::TableNextRow();
  ImGui::TableNextColumn();
  ImGui::PushStyleColor(ImGuiCol_Text, text_colour);
  ImGui::SetNextItemAllowOverlap();
  const bool open = ImGui::TreeNodeEx(std::string(row.name).c_str(), flags);
  ImGui::PopStyleColor();
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenOverlapped))
    picked_ = path;
  if (ImGui::TableNextColumn()) show_sparkline(row.samples, colour);
  if (ImGui::TableNextColumn()) show_change(row, before);
  for (const NumberColumn& column : columns) {
    if (ImGui::TableNextColumn()) show_at_right(text_of(column.value(row), column.style), text_colour);
  }
  if (!open) return;
  for (const Figures* part : sorted_parts(row, before)) {
    const bool has_own_colour = part->kind == RowKind::stage || part->kind == RowKind::overhead;
    show_row(*part, part_of(before, part->name), has_own_colour ? stage_colour(row, part->name) : colour, path);
  }
  ImGui::TreePop();
}

void TableView::show(const Capture& capture, const Capture* baseline, bool on_gpu) {
  constexpr int flags = ImGuiTableFlags_Sortable | ImGuiTableFlags_SortTristate | ImGuiTableFlags_ScrollX |
                        ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_Resizable |
                        ImGuiTableFlags_Hideable | ImGuiTableFlags_SizingFixedFit;
  const float height = ImGui::GetContentRegionAvail().y;
  const float table_height = std::max(height - em(9), 0.7F * height);
  ImGui::PushStyleVar(ImGuiStyleVar_IndentSpacing, em(0.8F));
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {em(0.3F), em(0.07F)});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.1F), 0});
  if (ImGui::BeginTable("rows", first_number_column + columns.size(), flags, {0, table_height})) {
    set_up_columns(baseline != nullptr, on_gpu);
    for (std::size_t i = 0; i < capture.size(); ++i) {
      const Figures* before = baseline != nullptr && (*baseline)[i].calls > 0 ? &(*baseline)[i] : nullptr;
      if (capture[i].calls > 0) show_row(capture[i], before, theme::text, {});
    }
    ImGui::EndTable();
  }
  ImGui::PopStyleVar(3);
  show_histogram(find_row(capture, picked_), baseline != nullptr ? find_row(*baseline, picked_) : nullptr);
}

}  // namespace topple::app
