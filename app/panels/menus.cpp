#include "app/panels/menus.h"

#include <fmt/format.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <array>

#include "app/panels/gui.h"
#include "engine/scene/library.h"

namespace topple::app {
namespace {

void open_and_close(Desk& desk, std::string source) {
  desk.open(std::move(source));
  ImGui::CloseCurrentPopup();
}

void show_scene_row(Desk& desk, const BuiltInScene& scene) {
  const std::string name(scene.name);
  const bool has_size = !scene.size.meaning.empty();
  int& size = desk.scene_sizes.try_emplace(scene.name, scene.size.usual).first->second;
  ImGui::PushID(name.c_str());
  bool chosen = ImGui::Button(name.c_str(), {em(7.5F), 0});
  ImGui::SameLine();
  label(scene.summary);
  if (has_size) {
    ImGui::SameLine(em(32));
    ImGui::SetNextItemWidth(em(4.5F));
    ImGui::InputInt("##size", &size, 0);
    chosen = chosen || (ImGui::IsItemDeactivated() && ImGui::IsKeyPressed(ImGuiKey_Enter));
    ImGui::SetItemTooltip("From %d to %d. Enter opens it.", scene.size.least, scene.size.most);
    ImGui::SameLine();
    label(scene.size.meaning, theme::faint);
  }
  if (chosen) open_and_close(desk, has_size ? fmt::format("{}:{}", name, size) : name);
  ImGui::PopID();
}

void start_row(const char* name) {
  ImGui::AlignTextToFramePadding();
  label(name, theme::faint);
  ImGui::SameLine(em(6.5F));
  ImGui::SetNextItemWidth(em(17));
}

void show_gravity(Vec3& gravity) {
  constexpr auto places =
      std::to_array<std::pair<const char*, float>>({{"Earth", 9.81F}, {"Mars", 3.71F}, {"Moon", 1.62F}, {"None", 0}});
  start_row("Gravity");
  std::array parts{gravity.x, gravity.y, gravity.z};
  ImGui::DragFloat3("##gravity", parts.data(), 0.05F, -1000, 1000, "%.2f", ImGuiSliderFlags_AlwaysClamp);
  ImGui::SetItemTooltip("X, Y and Z in m/s². Drag, or double-click to type.");
  if (const Vec3 typed{parts[0], parts[1], parts[2]}; is_finite(typed)) gravity = typed;
  start_row("");
  for (const auto& [name, strength] : places) {
    const Vec3 there{0, 0 - strength, 0};
    if (choice_button(name, gravity == there)) gravity = there;
    ImGui::SameLine();
  }
  ImGui::NewLine();
}

void show_substeps(int& substeps, int chosen) {
  start_row("Substeps");
  const bool automatic = substeps == automatic_substeps;
  if (choice_button("Auto", automatic)) substeps = automatic ? std::max(chosen, 1) : automatic_substeps;
  ImGui::SameLine();
  if (substeps == automatic_substeps) {
    label(chosen > 0 ? fmt::format("chose up to {}", chosen) : "nothing is moving");
    return;
  }
  ImGui::SetNextItemWidth(em(13.3F));
  ImGui::SliderInt("##substeps", &substeps, 1, most_substeps, "%d",
                   ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
}

void show_quality(std::optional<Quality>& quality) {
  start_row("Picture");
  if (choice_button("Auto##picture", !quality)) quality.reset();
  for (const auto& [name, level] :
       {std::pair{"Draft", Quality::draft}, {"Good", Quality::good}, {"Best", Quality::best}}) {
    ImGui::SameLine();
    if (choice_button(name, quality == level)) quality = level;
  }
}

}  // namespace

void show_scene_menu(Desk& desk) {
  ImGui::SetNextItemWidth(-1);
  if (ImGui::InputTextWithHint("##source", "Type a file's path or a scene such as pile:50, and press Enter",
                               &desk.typed_source,
                               ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll) &&
      !desk.typed_source.empty()) {
    open_and_close(desk, desk.typed_source);
  }
  ImGui::Separator();
  ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, em(0.2F));
  for (const BuiltInScene& scene : built_in_scenes()) show_scene_row(desk, scene);
  ImGui::PopStyleVar();
}

void show_settings_menu(Desk& desk) {
  Editor& editor = desk.editor;
  Settings settings = editor.live().scene.settings;
  show_gravity(settings.gravity);
  show_substeps(settings.substeps, desk.stats.substeps);
  start_row("Sleep");
  ImGui::Checkbox("Let still bodies sleep", &settings.sleep);
  if (settings != editor.live().scene.settings) editor.attempt([&] { editor.set_settings(settings); });
  ImGui::Separator();
  start_row("Speed");
  ImGui::SliderFloat("##speed", &editor.playback.speed, 0.02F, 4, "%.2f×",
                     ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
  show_quality(desk.quality);
}

}  // namespace topple::app
