#include "app/panels/layout.h"

#include <cmath>

#include "app/panels/gui.h"

namespace topple::app {

Layout lay_out(const Bars& bars) {
  const auto [width, height] = ImGui::GetIO().DisplaySize;
  if (!bars.any) return {.scene = {{}, {width, height}}};
  const float top = std::round(em(2.6F));
  const float bottom = std::round(em(2.8F));
  const float palette = width > em(66) ? 13.5F : 9.6F;
  const float left = std::round(em(bars.measure ? 22 : palette));
  const float right = bars.sidebar && width > left + em(42.4F) ? std::round(em(19)) : 0;
  const float across = std::max(width - left - right, 1.0F);
  const float between = std::max(height - top - bottom, 1.0F);
  const float strip = bars.gallery ? std::round(0.37F * between) : 0;
  return {.toolbar = {{}, {width, top}},
          .palette = {{0, top}, {bars.measure ? 0 : left, between}},
          .measure = {{0, top}, {bars.measure ? left : 0, between}},
          .gallery = {{left, top + between - strip}, {bars.gallery ? across : 0, strip}},
          .sidebar = {{width - right, top}, {right, between}},
          .timeline = {{0, height - bottom}, {width, bottom}},
          .scene = {{left, top}, {across, between - strip}}};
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
