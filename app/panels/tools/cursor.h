#pragma once

#include <imgui.h>

#include "app/panels/view_frame.h"

namespace topple::app {

inline ImVec2 to_gui(Pixel pixel) { return {pixel.x, pixel.y}; }

/// The middle of the scene, while the mouse is outside the window.
inline Pixel cursor() {
  const ImVec2 place = ImGui::IsMousePosValid() ? ImGui::GetMousePos() : ImGui::GetMainViewport()->GetWorkCenter();
  return {place.x, place.y};
}

inline bool is_over_scene(const ViewFrame& view) {
  constexpr auto any_panel = ImGuiHoveredFlags_AnyWindow | ImGuiHoveredFlags_AllowWhenBlockedByActiveItem |
                             ImGuiHoveredFlags_AllowWhenBlockedByPopup;
  return !ImGui::IsWindowHovered(any_panel) && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) &&
         ImGui::IsMouseHoveringRect(to_gui(view.corner), to_gui(view.corner + view.size), false);
}

}  // namespace topple::app
