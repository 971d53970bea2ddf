#include "app/files/dialog.h"

#include <imgui_internal.h>

#include <algorithm>
#include <string>

#include "app/files/browser.h"

namespace topple::app {
namespace {

constexpr std::string_view id_suffix = "##files";

}  // namespace

bool begin_dialog(const char* title, float width_in_ems, float height_in_ems) {
  const std::string name = std::string(title).append(id_suffix);
  if (!ImGui::IsPopupOpen(name.c_str())) ImGui::OpenPopup(name.c_str());
  const ImVec2 room = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({room.x / 2, room.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({std::min(em(width_in_ems), room.x - em(1)), std::min(em(height_in_ems), room.y - em(1))});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(1), em(0.9F)});
  const bool shown = ImGui::BeginPopupModal(
      name.c_str(), nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav);
  ImGui::PopStyleVar();
  if (shown) heading(title);
  return shown;
}

bool dialog_key(ImGuiKey key) {
  const bool pressed =
      ImGui::IsKeyPressed(key, false) || (key == ImGuiKey_Enter && ImGui::IsKeyPressed(ImGuiKey_KeypadEnter, false));
  return pressed && !ImGui::IsWindowAppearing();
}

bool dialog_button(const char* name, ImGuiKey key, bool enabled) {
  ImGui::BeginDisabled(!enabled);
  const float width = std::max(em(5.5F), ImGui::CalcTextSize(name).x + em(1.5F));
  const bool clicked = choice_button(name, key == ImGuiKey_Enter, {width, 0});
  ImGui::EndDisabled();
  ImGui::SameLine();
  return clicked || (enabled && key != ImGuiKey_None && dialog_key(key));
}

bool text_row(std::string_view text, bool selected, ImGuiSelectableFlags flags, ImU32 colour) {
  const std::string shown = printable(std::string(text));
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const bool sizes_window = (ImGui::GetCurrentWindow()->Flags & ImGuiWindowFlags_AlwaysAutoResize) != 0;
  const float width =
      sizes_window ? std::max(ImGui::CalcTextSize(shown.c_str()).x, ImGui::GetContentRegionAvail().x) : 0;
  ImGui::PushStyleColor(ImGuiCol_Header, ImGui::GetStyleColorVec4(ImGuiCol_HeaderActive));
  const bool clicked = ImGui::Selectable("##row", selected, flags, {width, 0});
  ImGui::PopStyleColor();
  ImGui::GetWindowDrawList()->AddText(corner, colour, shown.c_str());
  return clicked;
}

void paragraph(std::string_view text, ImU32 colour) {
  ImGui::PushTextWrapPos(0);
  label(text, colour);
  ImGui::PopTextWrapPos();
}

void close_finished_dialog() {
  const ImVector<ImGuiPopupData>& open = ImGui::GetCurrentContext()->OpenPopupStack;
  const ImGuiWindow* window = open.empty() ? nullptr : open[0].Window;
  if (window != nullptr && !window->Active && std::string_view(window->Name).ends_with(id_suffix)) {
    ImGui::ClosePopupToLevel(0, true);
  }
}

}  // namespace topple::app
