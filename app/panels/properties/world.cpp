#include <fmt/format.h>

#include <algorithm>

#include "app/panels/gui.h"
#include "app/panels/properties/fields.h"
#include "app/panels/properties/properties.h"

namespace topple::app {
namespace {

void show_gravity(Vec3& gravity) {
  constexpr auto places = std::to_array<std::string_view>({"Earth", "Mars", "Moon", "None"});
  constexpr auto pulls = std::to_array<Vec3>({{0, -9.81F, 0}, {0, -3.71F, 0}, {0, -1.62F, 0}, {}});
  int place = static_cast<int>(std::ranges::find(pulls, gravity) - pulls.begin());
  if (button_field("Gravity", place, places)) gravity = pulls[place];
  vector_field("g", gravity, {"m/s²", -1000, 1000, 0.02F});
}

void show_substeps(int& substeps, int chosen) {
  bool automatic = substeps == automatic_substeps;
  if (toggle_field("Auto substeps", automatic)) substeps = automatic ? automatic_substeps : std::max(chosen, 1);
  if (automatic) {
    ImGui::SameLine();
    label(chosen > 0 ? fmt::format("chose up to {}", chosen) : "nothing moves", theme::faint);
  } else {
    count_field("Substeps", substeps, 1, most_substeps);
  }
}

}  // namespace

void show_world_properties(Desk& desk) {
  Editor& editor = desk.editor;
  heading("World");
  Settings settings = editor.document().settings;
  show_gravity(settings.gravity);
  show_substeps(settings.substeps, desk.stats.substeps);
  toggle_field("Sleep", settings.sleep);
  ImGui::SetItemTooltip("Still bodies cost nothing until they are touched");
  if (settings != editor.document().settings) desk.edit_from_widget([&] { editor.set_settings(settings); });
  ImGui::Spacing();
  label("Click a body to see its properties here.", theme::faint);
}

}  // namespace topple::app
