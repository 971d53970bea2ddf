#include "app/panels/messages.h"

#include <array>

#include "app/panels/actions.h"
#include "app/panels/gui.h"

namespace topple::app {
namespace {

constexpr auto gestures = std::to_array<std::pair<const char*, const char*>>({
    {"Drag from the palette", "Drop a shape on the surface under the cursor"},
    {"Drag a body", "Carry it; let go while moving to throw it"},
    {"Drag elsewhere, or right-drag", "Orbit"},
    {"Middle-drag, or Shift+drag", "Pan"},
    {"Wheel", "Zoom toward the cursor"},
});

ImVec2 middle_of_screen() { return ImGui::GetMainViewport()->GetCenter(); }

void help_row(const char* input, const char* meaning) {
  label(input, theme::accent);
  ImGui::SameLine(em(15));
  label(meaning);
}

const char* hint_for(const Desk& desk) {
  if (desk.dragged_toy != nullptr) return "Let go over the scene to drop it  ·  Esc cancels";
  if (desk.tool == Tool::shoot) return "Click to shoot  ·  Right-drag to orbit  ·  Wheel to zoom  ·  F1 for help";
  return "Drag a body to throw it  ·  Drag the ground to orbit  ·  Wheel to zoom  ·  B shoots  ·  F1 for help";
}

bool answer(const char* name, ImGuiKey key) {
  const bool given = ImGui::Button(name) || ImGui::IsKeyPressed(key, false);
  ImGui::SameLine();
  return given;
}

}  // namespace

void show_help(Desk& desk) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(1.5F), em(1.2F)});
  begin_panel("help", middle_of_screen(), {0.5F, 0.5F});
  heading("Mouse");
  for (const auto& [input, meaning] : gestures) help_row(input, meaning);
  ImGui::Separator();
  heading("Keys");
  for (const Action& action : actions()) help_row(action.keys_name, action.meaning);
  ImGui::Separator();
  if (ImGui::Button("Close")) desk.shows_help = false;
  ImGui::End();
  ImGui::PopStyleVar();
}

void show_notices(Desk& desk) {
  Notices& notices = desk.editor.notices;
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const bool has_room_for_hint = desk.shows_panels && screen.x > em(75);
  if (notices.shown().empty() && !has_room_for_hint) return;
  bool has_error = false;
  for (const Notice& notice : notices.shown()) has_error = has_error || notice.is_error;
  begin_panel("notices", {screen.x / 2, screen.y - em(0.75F)}, {0.5F, 1}, has_error ? 0 : ImGuiWindowFlags_NoInputs);
  ImGui::PushTextWrapPos(std::max(0.55F * screen.x, em(44)));
  if (notices.shown().empty()) label(hint_for(desk), theme::faint);
  for (const Notice& notice : notices.shown()) label(notice.text, notice.is_error ? theme::error : theme::text);
  ImGui::PopTextWrapPos();
  if (has_error && ImGui::Button("Dismiss")) notices.dismiss_errors();
  ImGui::End();
}

void show_unsaved_question(Desk& desk) {
  if (!desk.after_question) return;
  if (!ImGui::IsPopupOpen("unsaved")) ImGui::OpenPopup("unsaved");
  ImGui::SetNextWindowPos(middle_of_screen(), ImGuiCond_Always, {0.5F, 0.5F});
  if (!ImGui::BeginPopupModal("unsaved", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize))
    return;
  heading("Save this scene first?");
  label("The shapes that you dropped in have not been saved.");
  const bool save = answer("Save (Enter)", ImGuiKey_Enter);
  const bool discard = answer("Discard (D)", ImGuiKey_D);
  const bool cancel = answer("Cancel (Esc)", ImGuiKey_Escape);
  if (save || discard || cancel) {
    const auto action = std::exchange(desk.after_question, nullptr);
    desk.editor.attempt([&] {
      if (save) desk.editor.save(".");
      if (!cancel) action();
    });
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

}  // namespace topple::app
