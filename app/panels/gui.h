// Dear ImGui with Topple's fonts and theme, and the few widgets that the panels share.
#pragma once

#include <imgui.h>

#include <memory>
#include <string>
#include <string_view>

#include "app/render/canvas.h"

namespace topple::app {

namespace theme {
inline constexpr ImU32 accent = IM_COL32(79, 170, 255, 255);
inline constexpr ImU32 text = IM_COL32(232, 236, 242, 255);
inline constexpr ImU32 faint = IM_COL32(150, 160, 175, 255);
inline constexpr ImU32 warning = IM_COL32(255, 190, 92, 255);
inline constexpr ImU32 error = IM_COL32(255, 138, 128, 255);
}  // namespace theme

/// It needs a current OpenGL context, but no window.
class Gui {
 public:
  Gui();
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;
  ~Gui();

  /// `scale` is 1 on a screen of ordinary density.
  void begin_frame(float scale);
  /// Ends the frame.
  static void draw_onto(const Canvas& canvas);

 private:
  float scale_ = 0;
};

/// While one lives, text is smaller and rows are closer, as in the sidebar.
class CompactRows {
 public:
  CompactRows();
  CompactRows(const CompactRows&) = delete;
  CompactRows& operator=(const CompactRows&) = delete;
  ~CompactRows();
};

/// A length in multiples of the font's height, which follows the screen's density.
inline float em(float count) { return count * ImGui::GetFontSize(); }

/// Begins a panel that fits its contents, with the point `pivot` of it, from 0 to 1, at `position`.
void begin_panel(const char* name, ImVec2 position, ImVec2 pivot, ImGuiWindowFlags flags = 0);
/// The text is never read as a format or an id.
void label(std::string_view text, ImU32 colour = theme::text);
void heading(std::string_view text, ImU32 colour = theme::text);
/// On the current line, ending `right` from the panel's left side.
void label_ending_at(float right, std::string_view text, ImU32 colour = theme::text);
/// The first row of a bar that can be closed.
void closable_heading(std::string_view text, bool& open);
/// A button that is lit while `chosen`.
bool choice_button(const char* name, bool chosen, ImVec2 size = {});
/// For the last item. `aside`, such as its keys, follows the title, and `detail` goes below. Either may be empty.
void show_tooltip(std::string_view title, std::string_view aside, std::string_view detail);
/// With its thousands set off by commas.
std::string grouped(std::int64_t number);

}  // namespace topple::app
