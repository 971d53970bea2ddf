#include "app/panels/palette_panel.h"

#include <fmt/format.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>

#include "app/editor/bounds.h"
#include "app/editor/edits.h"
#include "app/editor/particle_things.h"
#include "app/panels/actions.h"
#include "app/panels/gui.h"
#include "app/panels/outline.h"
#include "app/panels/properties/fields.h"
#include "app/panels/tile.h"
#include "app/panels/tools/badges.h"
#include "app/panels/tools/pointer.h"
#include "engine/particles/lattice.h"

namespace topple::app {
namespace {

Document standing(const Document& contents) {
  const float lowest = bounds_of_contents(contents, {}).low.y;
  return carried(contents, {.to = {0, max(-lowest, 0.0F), 0}});
}

std::string name_for(const Desk& desk) {
  const std::vector<int>& selection = desk.editor.selection();
  if (selection.size() == 1) return name_of(desk.editor.document(), selection.front());
  return desk.subject.is_known && desk.subject.generator ? name_of(*desk.subject.generator) : "My group";
}

void show_items(Desk& desk, std::span<const PaletteItem> items, std::string_view page, Thumbnails& thumbnails) {
  const float gap = std::round(em(0.35F));
  const float room = ImGui::GetContentRegionAvail().x + gap;
  const int columns = std::max(static_cast<int>(room / em(5.2F)), 1);
  const float width = std::floor(room / static_cast<float>(columns)) - gap;
  // A height that followed the width would make the scroll bar come and go with every frame.
  const float height = std::round(0.68F * ImGui::GetWindowWidth() / static_cast<float>(columns));
  std::string_view section;
  int column = 0;
  for (const PaletteItem& item : items) {
    if (item.page != page) continue;
    if (std::exchange(section, item.section) != item.section) {
      heading(item.section, theme::faint);
      column = 0;
    }
    if (column++ % columns > 0) ImGui::SameLine(0, gap);
    const bool in_hand = desk.tools.carried && desk.tools.carried->contents == item.contents;
    const std::string key = item.section + "/" + item.name;
    const ImVec2 size{width, height};
    if (item.contents->bodies.empty() && item.contents->media.particles.blocks.empty()) {
      drawn_tile(
          key, [&](ImVec2 low, ImVec2 high) { draw_in_tile(item.contents->media, low, high); }, item.name, size,
          in_hand);
    } else {
      picture_tile(
          thumbnails, key, [contents = item.contents] { return standing(*contents); }, item.name, size, in_hand);
    }
    if (ImGui::IsItemActivated()) {
      cancel_tools(desk);
      desk.shows_gallery = false;
      desk.tools.carried = {item.contents};
    }
    if (!desk.tools.carried) show_tooltip(item.name, "", "Drag it into the scene");
  }
}

}  // namespace

float PalettePanel::usual_size(const Editor& editor) const {
  if (page_ == land_page) return 10 * fluid_size_for(editor.camera.distance);
  if (page_ == fluids_page)
    return fluid_size_for(editor.camera.distance, spacing_of(editor.document().media.particles));
  return editor.live().layout.body_size;
}

void PalettePanel::restock(Desk& desk) {
  const float size = scales_.try_emplace(page_, 1).first->second * usual_size(desk.editor);
  if (std::exchange(stocked_, {page_, size}) != std::pair(page_, size))
    items_ = (page_ == solids_page ? palette_items : (page_ == land_page ? land_items : palette_things))(size);
  if (groups_) return;
  std::vector<std::string> problems;
  groups_.emplace();
  desk.editor.attempt([&] { groups_ = saved_groups(groups_folder_, problems); });
  for (const std::string& problem : problems) desk.editor.notices.complain(problem);
}

void PalettePanel::show_pages() {
  constexpr auto pages = std::to_array<std::string_view>({solids_page, land_page, fluids_page, "Fields"});
  auto index = static_cast<int>(std::ranges::find(pages, page_) - pages.begin());
  ImGui::PushFont(nullptr, 14);
  ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, std::round(em(0.25F)));
  if (button_field("", index, pages)) page_ = pages[index];
  ImGui::PopStyleVar();
  ImGui::PopFont();
}

void PalettePanel::show(Desk& desk, const Area& area, Thumbnails& thumbnails) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {std::round(em(0.5F)), std::round(em(0.3F))});
  begin_bar("palette", area);
  ImGui::PopStyleVar();
  ImGui::PushFont(nullptr, 12);
  ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, std::round(em(0.35F)));
  show_pages();
  restock(desk);
  show_items(desk, items_, page_, thumbnails);
  if (groups_) show_items(desk, *groups_, page_, thumbnails);
  ImGui::Spacing();
  ImGui::PushFont(nullptr, 14);
  ImGui::SetNextItemWidth(-1);
  const std::string size = page_ == fluids_page
                               ? fmt::format("Size {:.2g}×", scales_[page_])
                               : fmt::format("{} of {:.3g} m", page_ == land_page ? "Land" : "Shapes", stocked_.second);
  ImGui::SliderFloat("##size", &scales_[page_], 0.05F, 20, size.c_str(),
                     ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
  show_tooltip("The size of what you add from this page", "",
               page_ == solids_page ? "Toys and generators have their real sizes" : "");
  if (page_ == land_page) action_button(desk, "Mesh workshop", true, ImGui::GetContentRegionAvail().x);
  action_button(desk, "Save to the palette...", true, ImGui::GetContentRegionAvail().x);
  ImGui::PopFont();
  ImGui::PopStyleVar();
  ImGui::PopFont();
  ImGui::End();
}

void PalettePanel::show_naming(Desk& desk) {
  if (std::exchange(desk.names_group, false)) {
    group_name_ = name_for(desk);
    ImGui::OpenPopup("name the group");
  }
  ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetWorkCenter(), ImGuiCond_Always, {0.5F, 0.5F});
  if (!ImGui::BeginPopupModal("name the group", nullptr,
                              ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize))
    return;
  heading("Save the selection to the palette");
  if (!ImGui::IsAnyItemActive() && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(em(18));
  bool save = ImGui::InputTextWithHint("##name", "Its name", &group_name_,
                                       ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  save |= choice_button("Save", true);
  ImGui::SameLine();
  if (ImGui::Button("Cancel") || ImGui::IsKeyPressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
  if (save && desk.editor.attempt([&] { save_group(groups_folder_, group_name_, selected_contents(desk.editor)); })) {
    desk.editor.notices.say(fmt::format("{} is now at the end of the palette's solids", group_name_));
    groups_.reset();
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

}  // namespace topple::app
