#include "app/panels/toolbar.h"

#include <fmt/format.h>

#include "app/panels/actions.h"
#include "app/panels/gui.h"
#include "app/panels/menus.h"

namespace topple::app {
namespace {

void action_button(Desk& desk, const char* name, ImGuiKeyChord keys, bool lit = false, float width = 0) {
  const Action& action = action_for(keys);
  if (choice_button(name, lit, {width, 0})) desk.editor.attempt([&] { action.run(desk); });
  ImGui::SetItemTooltip("%s  (%s)", action.meaning, action.keys_name);
  ImGui::SameLine();
}

void menu_button(Desk& desk, const char* name, void (*show_menu)(Desk&)) {
  if (choice_button(name, ImGui::IsPopupOpen(name))) ImGui::OpenPopup(name);
  ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y + em(0.8F)});
  if (ImGui::BeginPopup(name, ImGuiWindowFlags_NoMove)) {
    show_menu(desk);
    if (ImGui::IsKeyPressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
  }
  ImGui::SameLine();
}

void gap() { ImGui::SameLine(0, em(1.4F)); }

void show_status(const Editor& editor, const StepStats& stats) {
  const Playback& playback = editor.playback;
  const double seconds = static_cast<double>(stats.steps) * editor.live().scene.settings.dt;
  label(fmt::format("{}  ·  {:.2f} s", std::filesystem::path(editor.source()).filename().string(), seconds),
        theme::faint);
  if (playback.playing() && playback.pace() < 0.85 * playback.speed) {
    gap();
    label(fmt::format("slowed to {:.2f}×", playback.pace()), theme::warning);
    ImGui::SetItemTooltip("This machine cannot keep up, so time runs slowly. The result is the same.");
  }
  if (stats.parked_bodies > 0) {
    gap();
    label(grouped(stats.parked_bodies) + " parked", theme::warning);
    ImGui::SetItemTooltip("These bodies fell off the world or turned non-finite. Reset brings them back.");
  }
}

}  // namespace

float show_toolbar(Desk& desk) {
  Playback& playback = desk.editor.playback;
  const float width = ImGui::GetIO().DisplaySize.x;
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, huge});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  begin_panel("toolbar", {}, {});
  ImGui::PopStyleVar();

  menu_button(desk, "Scenes", show_scene_menu);
  menu_button(desk, "Settings", show_settings_menu);
  gap();
  action_button(desk, playback.playing() ? "Pause###play" : "Play###play", ImGuiKey_Space, !playback.playing(), em(4));
  action_button(desk, "Step", ImGuiKey_Period);
  action_button(desk, "Reset", ImGuiKey_R);
  gap();
  action_button(desk, "Grab", ImGuiKey_1, desk.tool == Tool::grab);
  action_button(desk, "Shoot", ImGuiKey_2, desk.tool == Tool::shoot);
  gap();
  action_button(desk, "Save", ImGuiMod_Ctrl | ImGuiKey_S);
  action_button(desk, "Screenshot", ImGuiKey_F12);
  action_button(desk, "Timings", ImGuiKey_T, desk.shows_timings);
  action_button(desk, "Help", ImGuiKey_F1, desk.shows_help);
  gap();
  show_status(desk.editor, desk.stats);

  const float height = ImGui::GetWindowHeight();
  ImGui::End();
  return height;
}

}  // namespace topple::app
