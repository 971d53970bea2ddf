#include "app/workshop/step_fields.h"

#include <algorithm>
#include <cmath>

#include "app/panels/gui.h"
#include "app/panels/properties/fields.h"

namespace topple::app {
namespace {

using Kind = MeshSetting::Kind;

bool slider(const char* id, const MeshSetting& setting, double& value, double extent, bool with_unit) {
  auto [low, high] = setting.slider;
  double wanted = value;
  bool moved = false;
  if (setting.kind == Kind::count) {
    auto whole = static_cast<int>(value);
    moved = ImGui::SliderInt(id, &whole, static_cast<int>(low), static_cast<int>(high), "%d",
                             high > 100 ? ImGuiSliderFlags_Logarithmic : 0);
    wanted = whole;
  } else {
    const bool is_length = setting.kind == Kind::length;
    if (is_length) std::tie(low, high) = std::pair(low * extent, high * extent);
    const char* format = setting.kind == Kind::degrees ? "%.4g°" : (is_length && with_unit ? "%.4g m" : "%.4g");
    moved = ImGui::SliderScalar(id, ImGuiDataType_Double, &wanted, &low, &high, format);
  }
  if (!ImGui::IsItemActive()) ImGui::SetItemTooltip("Drag, or Ctrl+click to type any value");
  if (!moved || !std::isfinite(wanted)) return false;
  wanted = std::clamp(wanted, setting.allowed.low, setting.allowed.high);
  return std::exchange(value, wanted) != wanted;
}

bool setting_field(const MeshSetting& setting, std::span<double> values, double extent) {
  if (setting.kind == Kind::view) return false;
  const double before = values.front();
  if (bool on = before != 0; setting.kind == Kind::toggle) {
    if (toggle_field(setting.label, on)) values.front() = on ? 1 : 0;
    return values.front() != before;
  }
  if (auto index = static_cast<int>(before); setting.kind == Kind::choice) {
    if ((setting.words.size() > 3 ? choice_field : button_field)(setting.label, index, setting.words))
      values.front() = index;
    return values.front() != before;
  }
  const std::string id = start_row(setting.label);
  const float width = share_of_row(values.size());
  bool changed = false;
  for (int i = 0; i < std::ssize(values); ++i) {
    if (i > 0) ImGui::SameLine(0, em(0.2F));
    ImGui::SetNextItemWidth(width);
    changed |= slider((id + std::to_string(i)).c_str(), setting, values[i], extent, values.size() < 3);
  }
  return changed;
}

bool range_field(SelectionRange& range, int elements) {
  const float width = share_of_row(3, ImGui::GetFrameHeight() + em(0.2F));
  const SelectionRange before = range;
  ImGui::SetNextItemWidth(width);
  ImGui::SliderInt("##begin", &range.begin, 0, elements, "from %d", ImGuiSliderFlags_AlwaysClamp);
  ImGui::SameLine(0, em(0.2F));
  ImGui::SetNextItemWidth(width);
  ImGui::SliderInt("##end", &range.end, 0, elements, "before %d", ImGuiSliderFlags_AlwaysClamp);
  ImGui::SameLine(0, em(0.2F));
  ImGui::SetNextItemWidth(width);
  ImGui::SliderFloat("##weight", &range.weight, 0, 1, "weight %.2f", ImGuiSliderFlags_AlwaysClamp);
  if (range.begin > range.end) range.begin = range.end = range.begin != before.begin ? range.begin : range.end;
  return range != before;
}

bool range_fields(std::vector<SelectionRange>& ranges, int elements) {
  bool changed = false;
  for (int i = 0; i < std::ssize(ranges); ++i) {
    ImGui::PushID(i);
    changed |= range_field(ranges[i], elements);
    ImGui::SameLine(0, em(0.2F));
    if (ImGui::Button("×", {ImGui::GetFrameHeight(), 0})) {
      ranges.erase(ranges.begin() + i);
      changed = true;
    }
    ImGui::PopID();
  }
  if (std::ssize(ranges) == most_selection_ranges || !ImGui::Button("Add a range")) return changed;
  ranges.push_back({0, elements / (2 + static_cast<int>(ranges.size())), ranges.size() % 2 == 0 ? 0.0F : 1.0F});
  return true;
}

}  // namespace

bool step_fields(MeshStep& step, double extent, const MeshCounts& counts) {
  bool changed = false;
  for (const MeshSetting& setting : kind_of(step.op).settings)
    changed |= setting_field(setting, step.get(setting.key), extent);
  if (step.op != MeshOp::select) return changed;
  return range_fields(step.ranges, std::array{counts.points, counts.half_edges, counts.faces}.at(step.count("of"))) ||
         changed;
}

}  // namespace topple::app
