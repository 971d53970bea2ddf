#include "app/panels/layout.h"

#include <cmath>

#include "app/panels/gui.h"

namespace topple::app {

Layout lay_out(bool with_bars, bool with_sidebar) {
  const auto [width, height] = ImGui::GetIO().DisplaySize;
  if (!with_bars) return {.scene = {{}, {width, height}}};
  const float top = std::round(em(2.6F));
  const float bottom = std::round(em(2.8F));
  const float left = std::round(em(width > em(66) ? 13.5F : 9.6F));
  const float right = with_sidebar && width > em(52) ? std::round(em(19)) : 0;
  const float between = std::max(height - top - bottom, 1.0F);
  return {.toolbar = {{}, {width, top}},
          .palette = {{0, top}, {left, between}},
          .sidebar = {{width - right, top}, {right, between}},
          .timeline = {{0, height - bottom}, {width, bottom}},
          .scene = {{left, top}, {std::max(width - left - right, 1.0F), between}}};
}

void begin_bar(const char* name, const Area& area, ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos(area.corner);
  ImGui::SetNextWindowSize(area.size);
  ImGui::SetNextWindowBgAlpha(1);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::Begin(name, nullptr,
               flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoFocusOnAppearing |
                   ImGuiWindowFlags_NoNavFocus);
  ImGui::PopStyleVar();
}

}  // namespace topple::app
