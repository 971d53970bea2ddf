#include "app/panels/tile.h"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>

#include "app/panels/gui.h"

namespace topple::app {

bool drawn_tile(const std::string& key, const std::function<void(ImVec2 low, ImVec2 high)>& draw,
                const std::string& name, ImVec2 picture_size, bool chosen) {
  std::string id = key;
  std::ranges::replace(id, '#', '\1');  // Dear ImGui drops what comes before three of them
  ImGui::PushID(id.c_str());
  const bool pressed = ImGui::InvisibleButton("", {picture_size.x, picture_size.y + std::round(em(1.2F))});
  ImGui::PopID();
  if (!ImGui::IsItemVisible()) return pressed;

  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high{low.x + picture_size.x, low.y + picture_size.y};
  draw(low, high);
  ImDrawList& pen = *ImGui::GetWindowDrawList();
  if (chosen || ImGui::IsItemHovered()) pen.AddRect(low, high, theme::accent, em(0.35F), 0, em(0.18F));
  const char* end = name.data() + name.size();
  const ImVec2 extent = ImGui::CalcTextSize(name.data(), end);
  const ImVec2 start{std::round(low.x + std::max(picture_size.x - extent.x, 0.0F) / 2), high.y + std::round(em(0.12F))};
  ImGui::RenderTextEllipsis(&pen, start, {high.x + em(0.3F), ImGui::GetItemRectMax().y}, high.x + em(0.3F), name.data(),
                            end, &extent);
  return pressed;
}

bool picture_tile(Thumbnails& thumbnails, const std::string& key, const std::function<Scene()>& make,
                  const std::string& name, ImVec2 picture_size, bool chosen, Look look) {
  const auto draw = [&](ImVec2 low, ImVec2 high) {
    const float density = ImGui::GetIO().DisplayFramebufferScale.x;
    const ImageSize pixels{static_cast<int>(picture_size.x * density), static_cast<int>(picture_size.y * density)};
    ImDrawList& pen = *ImGui::GetWindowDrawList();
    const float rounding = em(0.35F);
    if (const GLuint texture = thumbnails.texture_of(key, pixels, make, look); texture != 0)
      pen.AddImageRounded(static_cast<ImTextureID>(texture), low, high, {0, 1}, {1, 0}, IM_COL32_WHITE, rounding);
    else
      pen.AddRectFilled(low, high, ImGui::GetColorU32(ImGuiCol_Button), rounding);
  };
  return drawn_tile(key, draw, name, picture_size, chosen);
}

}  // namespace topple::app
