// What the dialogs about files have in common.
#pragma once

#include <string_view>

#include "app/panels/gui.h"

namespace topple::app {

/// Begins a modal dialog in the middle of the window. With a height of 0 it fits its contents. If it returns true, call
/// ImGui::EndPopup. A dialog closes when it is no longer begun.
bool begin_dialog(const char* title, float width_in_ems, float height_in_ems = 0);

/// Whether a key was pressed since the dialog opened; the press that opened it does not count.
bool dialog_key(ImGuiKey key);

/// A button on the current row, which a key presses too. The one for Enter is lit.
bool dialog_button(const char* name, ImGuiKey key, bool enabled = true);

/// A row to click. The text is never read as an id, so push one first.
bool text_row(std::string_view text, bool selected, ImGuiSelectableFlags flags = 0, ImU32 colour = theme::text);

/// Wraps at the dialog's edge.
void paragraph(std::string_view text, ImU32 colour = theme::text);

/// Closes the popup of a dialog that was not begun in this frame. Call once, after all of them.
void close_finished_dialog();

}  // namespace topple::app
