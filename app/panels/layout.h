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
  Area measure;  ///< takes the palette's place
  Area gallery;
  Area sidebar;
  Area timeline;
  Area scene;
};

/// Which are wanted.
struct Bars {
  bool any = true;
  bool sidebar = false;
  bool measure = false;
  bool gallery = false;
};

Layout lay_out(const Bars& bars);
/// Begins a bar that fills its area, behind any floating panel.
void begin_bar(const char* name, const Area& area, ImGuiWindowFlags flags = 0);

}  // namespace topple::app
