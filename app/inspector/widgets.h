// What the inspector's panels share.
#pragma once

#include <initializer_list>
#include <string>

#include "app/inspector/tally.h"
#include "app/panels/gui.h"

namespace topple::app {

/// The colour that NVTX gives the stage too. `step` gives the stages' order.
ImU32 stage_colour(const Figures& step, std::string_view stage);
/// In microseconds, with fewer decimals as it grows.
std::string microseconds_text(double ms);

/// A row of buttons, one for each value of the enumeration.
template <class Enum>
void show_switch(const char* name, Enum& value, std::initializer_list<const char*> choices) {
  ImGui::AlignTextToFramePadding();
  label(name, theme::faint);
  int index = 0;
  for (const char* choice : choices) {
    ImGui::SameLine();
    if (choice_button(choice, value == static_cast<Enum>(index))) value = static_cast<Enum>(index);
    ++index;
  }
}

}  // namespace topple::app
