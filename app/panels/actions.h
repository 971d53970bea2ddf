// The one list behind the menus, the shortcuts, the tooltips and the help sheet.
#pragma once

#include <imgui.h>

#include <array>
#include <span>
#include <string>

#include "app/panels/desk.h"
#include "app/panels/icons.h"

namespace topple::app {

struct Action {
  const char* name = "";
  std::array<ImGuiKeyChord, 2> keys{};  ///< the desktop's habit and Blender's, where they differ
  void (*run)(Desk&) = nullptr;
  bool (*is_enabled)(const Desk&) = nullptr;  ///< null for always
  bool (*is_on)(const Desk&) = nullptr;       ///< for one that is a switch
  Icon icon = Icon::none;
  const char* hint = nullptr;
  bool repeats = false;      ///< while its key is held
  bool starts_part = false;  ///< a line comes before it in its menu

  [[nodiscard]] bool enabled(const Desk& desk) const { return is_enabled == nullptr || is_enabled(desk); }
  [[nodiscard]] bool on(const Desk& desk) const { return is_on != nullptr && is_on(desk); }
  /// Such as "Ctrl+D or Shift+D".
  [[nodiscard]] std::string keys_name() const;
};

struct Menu {
  const char* name = "";
  std::span<const Action> actions;
};

std::span<const Menu> menus();
/// In the order of Tool.
std::span<const Action> tool_actions();
/// Throws std::out_of_range for a name that none has.
const Action& action_named(std::string_view name);

/// First drops whatever the mouse has half done.
void perform(Desk& desk, const Action& action);
void run_shortcuts(Desk& desk);
/// With a tooltip that gives its keys.
void action_button(Desk& desk, std::string_view name, bool with_text, float least_width = 0);

}  // namespace topple::app
