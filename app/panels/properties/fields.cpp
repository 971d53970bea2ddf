#include "app/panels/properties/fields.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "app/panels/gui.h"
#include "app/panels/ink.h"

namespace topple::app {
namespace {

constexpr ImGuiSliderFlags drag_flags = ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat;

bool drag_number(const char* id, float& value, const Quantity& quantity, const std::string& format) {
  // Rounding error would otherwise show as 1.2e-09, or as -0.
  float shown = abs(value) < 0.01F * quantity.least_step ? 0 : value;
  const float step = max(0.004F * abs(value), quantity.least_step);
  if (!ImGui::DragFloat(id, &shown, step, quantity.low, quantity.high, format.c_str(), drag_flags)) return false;
  return is_finite(shown) && std::exchange(value, shown) != shown;
}

ImVec4 as_floats(std::uint32_t colour) { return ImGui::ColorConvertU32ToFloat4(ink_of(colour)); }

}  // namespace

float share_of_row(std::size_t parts, float kept_free) {
  const auto count = static_cast<float>(parts);
  return std::floor((ImGui::GetContentRegionAvail().x - kept_free - (count - 1) * em(0.2F)) / count);
}

std::string start_row(std::string_view name) {
  if (!name.empty()) {
    const float left = ImGui::GetCursorPosX();
    ImGui::AlignTextToFramePadding();
    label(name, theme::faint);
    ImGui::SameLine();
    ImGui::SetCursorPosX(max(ImGui::GetCursorPosX(), left + em(6.6F)));
  }
  ImGui::SetNextItemWidth(-1);
  return fmt::format("##{}", name);
}

bool section(const char* name) {
  ImGui::Spacing();
  ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[1], 0);
  ImGui::PushStyleColor(ImGuiCol_Header, 0);
  const bool open = ImGui::CollapsingHeader(name, ImGuiTreeNodeFlags_DefaultOpen);
  ImGui::PopStyleColor();
  ImGui::PopFont();
  return open;
}

bool number_field(std::string_view name, float& value, const Quantity& quantity) {
  return drag_number(start_row(name).c_str(), value, quantity, fmt::format("%.5g {}", quantity.unit));
}

bool count_field(std::string_view name, int& value, int low, int high) {
  const float step = max(0.01F * static_cast<float>(value), 0.12F);
  return ImGui::DragInt(start_row(name).c_str(), &value, step, low, high, "%d", ImGuiSliderFlags_AlwaysClamp);
}

bool vector_field(std::string_view name, Vec3& value, const Quantity& quantity) {
  start_row(fmt::format("{}, {}", name, quantity.unit));
  const float width = share_of_row(3);
  std::array parts{value.x, value.y, value.z};
  bool changed = false;
  for (int axis = 0; axis < 3; ++axis) {
    if (axis > 0) ImGui::SameLine(0, em(0.2F));
    ImGui::SetNextItemWidth(width);
    const char letter = static_cast<char>('X' + axis);
    changed |= drag_number(fmt::format("##{} {}", name, letter).c_str(), parts[axis], quantity, "%.4g");
    if (!ImGui::IsItemActive())
      ImGui::SetItemTooltip("%c%s. Drag, or click to type.", letter, axis == 1 ? ", which is up" : "");
  }
  value = {parts[0], parts[1], parts[2]};
  return changed;
}

bool toggle_field(std::string_view name, bool& value) { return ImGui::Checkbox(start_row(name).c_str(), &value); }

bool colour_field(std::uint32_t& colour) {
  constexpr auto swatches = std::to_array<std::uint32_t>({0xE5484D, 0xF5A031, 0xF2D94E, 0x4CB870, 0x3E8EED, 0x9B6BDF});
  const std::uint32_t before = colour;
  ImVec4 mixed = as_floats(colour);
  if (ImGui::ColorEdit3(start_row("Colour").c_str(), &mixed.x,
                        ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoTooltip)) {
    colour = ImGui::ColorConvertFloat4ToU32({mixed.z, mixed.y, mixed.x, 0});
  }
  ImGui::SetItemTooltip("Mix any colour");
  for (const std::uint32_t swatch : swatches) {
    ImGui::SameLine(0, em(swatch == swatches.front() ? 0.7F : 0.2F));
    const std::string id = "##" + std::to_string(swatch);
    if (ImGui::ColorButton(id.c_str(), as_floats(swatch), ImGuiColorEditFlags_NoTooltip, {em(1.35F), 0}))
      colour = swatch;
  }
  return colour != before;
}

bool choice_field(std::string_view name, int& index, std::span<const std::string_view> words) {
  const int before = index;
  const std::string chosen(index >= 0 && index < std::ssize(words) ? words[index] : "custom");
  if (!ImGui::BeginCombo(start_row(name).c_str(), chosen.c_str())) return false;
  for (int i = 0; i < std::ssize(words); ++i) {
    if (ImGui::Selectable(std::string(words[i]).c_str(), i == before)) index = i;
  }
  ImGui::EndCombo();
  return index != before;
}

bool button_field(std::string_view name, int& index, std::span<const std::string_view> words) {
  start_row(name);
  const float width = share_of_row(words.size());
  bool pressed = false;
  ImGui::PushStyleVarX(ImGuiStyleVar_FramePadding, 0);
  for (int i = 0; i < std::ssize(words); ++i) {
    if (i > 0) ImGui::SameLine(0, em(0.2F));
    if (!choice_button(std::string(words[i]).c_str(), i == index, {width, 0})) continue;
    index = i;
    pressed = true;
  }
  ImGui::PopStyleVar();
  return pressed;
}

}  // namespace topple::app
