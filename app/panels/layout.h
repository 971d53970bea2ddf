// Where the bars are. The scene gets all that they leave.
#pragma once

#include <imgui.h>

namespace topple::app {

/// In the window's units. A bar that is hidden has no width.
struct Area {
  ImVec2 corner;
  ImVec2 size;
};

struct Layout {
  Area toolbar;
  Area palette;
  Area sidebar;
  Area timeline;
  Area scene;
};

Layout lay_out(bool with_bars, bool with_sidebar);
/// Begins a bar that fills its area, behind any floating panel.
void begin_bar(const char* name, const Area& area, ImGuiWindowFlags flags = 0);

}  // namespace topple::app
