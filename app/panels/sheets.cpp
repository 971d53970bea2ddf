#include "app/panels/sheets.h"

#include <fmt/format.h>
#include <imgui_internal.h>

#include <algorithm>
#include <array>

#include "app/panels/actions.h"
#include "app/panels/gui.h"
#include "app/panels/properties/fields.h"

namespace topple::app {
namespace {

constexpr auto gestures = std::to_array<std::pair<const char*, const char*>>({
    {"Add a thing", "Drag from the palette"},
    {"Turn it on the way", "R or Shift+R"},
    {"Select", "Click"},
    {"Add to the selection", "Shift+click"},
    {"Select a whole build", "Double-click"},
    {"Select with a box", "Drag, with Move"},
    {"Keep to one axis", "X, Y or Z in a move"},
    {"Snap to the grid", "Hold Ctrl"},
    {"Orbit", "Right or middle drag"},
    {"Orbit, on a touchpad", "Alt+drag"},
    {"Pan", "Shift while orbiting"},
    {"Zoom", "Wheel"},
    {"Cancel, or dismiss", "Esc"},
});

void help_row(std::string_view meaning, std::string_view input) {
  const float left = ImGui::GetCursorScreenPos().x;
  label(meaning);
  ImGui::SameLine();
  ImGui::SetCursorScreenPos({left + em(11.5F), ImGui::GetCursorScreenPos().y});
  label(input, theme::accent);
}

void help_part(const Menu& menu) {
  heading(menu.name, theme::faint);
  for (const Action& action : menu.actions) {
    if (action.keys[0] != 0) help_row(action.name, action.keys_name());
  }
  ImGui::Dummy({0, em(0.5F)});
}

bool begin_sheet(const char* title, bool& shown) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSizeConstraints({}, {0.96F * screen.x, 0.96F * screen.y});
  ImGui::SetNextWindowBgAlpha(1);
  // A window that sizes itself keeps within the work area, which is only the scene's part of the screen.
  ImVec2& work_size = ImGui::GetMainViewport()->WorkSize;
  const ImVec2 scene_size = std::exchange(work_size, screen);
  const bool is_open = ImGui::Begin(
      title, &shown,
      ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoCollapse | ImGuiWindowFlags_HorizontalScrollbar);
  work_size = scene_size;
  return is_open;
}

std::string hint_for(const Desk& desk) {
  const ToolState& tools = desk.tools;
  if (tools.carried)
    return fmt::format("{} to put it down  ·  R turns it  ·  Red means an overlap  ·  Esc cancels",
                       tools.carried->until_click ? "Click" : "Let go");
  if (tools.transform) return "X, Y or Z keeps to an axis  ·  Ctrl snaps  ·  Esc cancels";
  if (tools.first_end) return "Now click the other body, or the ground  ·  Esc cancels";
  if (desk.flying)
    return "W A S D to fly, Q and E for height  ·  Shift hurries  ·  Right-drag looks around  ·  Esc lands";
  if (desk.editor.timeline().winding_to()) return "Replaying what was done in this scene...";
  if (desk.editor.timeline().step() < desk.editor.timeline().end() && !desk.editor.playback.playing()) {
    return "Play repeats what happened  ·  Change something to try again from here";
  }
  return tool_actions()[static_cast<std::size_t>(tools.tool)].hint;
}

void show_warnings(const Desk& desk) {
  const Playback& playback = desk.editor.playback;
  if (playback.playing() && playback.pace() < 0.85 * playback.speed) {
    ImGui::SameLine(0, em(1.2F));
    label(fmt::format("slowed to {:.2f}×", playback.pace()), theme::warning);
  }
  if (desk.stats.parked_bodies > 0) {
    ImGui::SameLine(0, em(1.2F));
    label(grouped(desk.stats.parked_bodies) + " left the world", theme::warning);
  }
}

}  // namespace

void show_help(Desk& desk) {
  ImGui::PushFont(nullptr, 14);
  if (begin_sheet("Help", desk.shows_help)) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(2), em(0.3F)});
    ImGui::BeginGroup();
    heading("Mouse", theme::faint);
    for (const auto& [meaning, input] : gestures) help_row(meaning, input);
    ImGui::Dummy({0, em(0.5F)});
    for (int place = 1; const Menu& menu : menus()) {
      if (place++ % 2 == 0) {
        ImGui::EndGroup();
        ImGui::SameLine();
        ImGui::BeginGroup();
      }
      help_part(menu);
    }
    ImGui::EndGroup();
    ImGui::PopStyleVar();
  }
  ImGui::End();
  ImGui::PopFont();
}

void show_preferences(Desk& desk) {
  constexpr auto qualities = std::to_array<std::string_view>({"Auto", "Draft", "Good", "Best"});
  constexpr auto scale_names = std::to_array<std::string_view>({"80%", "100%", "125%", "150%", "200%"});
  constexpr std::array scales{0.8F, 1.0F, 1.25F, 1.5F, 2.0F};
  Preferences& preferences = desk.preferences;
  ImGui::SetNextWindowContentSize({em(24), 0});
  if (begin_sheet("Preferences", desk.shows_preferences)) {
    if (int index = preferences.quality ? static_cast<int>(*preferences.quality) + 1 : 0;
        button_field("Picture", index, qualities)) {
      preferences.quality = index > 0 ? std::optional(static_cast<Quality>(index - 1)) : std::nullopt;
    }
    int scale = static_cast<int>(std::ranges::find(scales, preferences.interface_scale) - scales.begin());
    if (button_field("Interface", scale, scale_names)) preferences.interface_scale = scales[scale];
    count_field("History, MB", preferences.history_megabytes, 1, 1'000'000);
    ImGui::SetItemTooltip("Past this, the older moments of the timeline thin out");
    ImGui::Checkbox("Show the examples at the start", &preferences.starts_with_gallery);
  }
  ImGui::End();
}

void show_notices(Desk& desk) {
  Notices& notices = desk.editor.notices;
  const ViewFrame& view = desk.view;
  if (notices.shown().empty() && !desk.shows_panels) return;
  const bool has_error = std::ranges::any_of(notices.shown(), &Notice::is_error);
  begin_panel("notices", {view.corner.x + view.size.x / 2, view.corner.y + view.size.y - em(0.6F)}, {0.5F, 1},
              has_error ? 0 : ImGuiWindowFlags_NoInputs);
  ImGui::PushFont(nullptr, 14);
  // In front of the floating panels, whose news it brings, but never of a menu.
  if (!notices.shown().empty() && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup))
    ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow());
  ImGui::PushTextWrapPos(0.94F * view.size.x);
  if (notices.shown().empty()) {
    ImGui::BringWindowToDisplayBack(ImGui::GetCurrentWindow());
    label(hint_for(desk), theme::faint);
    show_warnings(desk);
  }
  for (const Notice& notice : notices.shown()) label(notice.text, notice.is_error ? theme::error : theme::text);
  ImGui::PopTextWrapPos();
  if (has_error && ImGui::Button("Dismiss")) notices.dismiss_errors();
  ImGui::PopFont();
  ImGui::End();
}

}  // namespace topple::app
