// The one list behind the shortcuts, the toolbar's tooltips and the help sheet.
#pragma once

#include <imgui.h>

#include <span>

#include "app/panels/desk.h"

namespace topple::app {

struct Action {
  ImGuiKeyChord keys = ImGuiKey_None;
  const char* keys_name = "";
  const char* meaning = "";
  void (*run)(Desk&) = nullptr;
  bool repeats = false;  ///< while its key is held
};

std::span<const Action> actions();
const Action& action_for(ImGuiKeyChord keys);
void run_shortcuts(Desk& desk);

}  // namespace topple::app
