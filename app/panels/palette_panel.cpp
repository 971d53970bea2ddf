#include "app/panels/palette_panel.h"

#include <fmt/format.h>

#include <cmath>

#include "app/panels/gui.h"
#include "app/render/shape_bounds.h"
#include "engine/collision/hull.h"

namespace topple::app {
namespace {

/// Points on a toy's surface, whose hull stands for it in its icon.
struct Outline {
  static HullShape lathe(float radius, float half_height, int rings) {
    HullShape hull;
    for (int ring = 0; ring <= rings; ++ring) {
      const float latitude = rings > 0 ? 0.47F * pi * static_cast<float>(ring) / static_cast<float>(rings) : 0;
      for (int i = 0; i < 24; ++i) {
        const Vec3 point =
            rotate(turn_about({0, 1, 0}, pi * i / 12.0), Vec3{std::cos(latitude), std::sin(latitude), 0} * radius);
        hull.points.insert(hull.points.end(), {point + Vec3{0, half_height, 0}, -point - Vec3{0, half_height, 0}});
      }
    }
    return hull;
  }

  HullShape operator()(const SphereShape& ball) const { return lathe(ball.radius, 0, 6); }
  HullShape operator()(const CapsuleShape& pill) const { return lathe(pill.radius, pill.height / 2, 5); }
  HullShape operator()(const CylinderShape& drum) const { return lathe(drum.radius, drum.height / 2, 0); }
  HullShape operator()(const HullShape& hull) const { return hull; }
  HullShape operator()(const auto& other) const {
    const auto corners = corners_of(bounds_of(other));
    return {{corners.begin(), corners.end()}};
  }
};

std::vector<HullPolygons> make_icons() {
  std::vector<HullPolygons> icons;
  for (const Toy& toy : toys()) icons.push_back(polygons_of(std::visit(Outline{}, toy.make(1))));
  return icons;
}

ImU32 lit(Colour colour, Vec3 normal) {
  const float light = (0.72F + 0.3F * dot(normal, {-0.35F, 0.8F, 0.5F})) / 255;
  const auto channel = [&](int shift) { return static_cast<float>(colour >> shift & 0xFF) * light; };
  return ImGui::ColorConvertFloat4ToU32({channel(16), channel(8), channel(0), 1});
}

void draw_icon(const HullPolygons& icon, Colour colour, ImVec2 middle, float radius) {
  const Camera view{.yaw = 0.65F, .pitch = 0.45F};
  Aabb seen;
  const auto flatten = [&](Vec3 point) { return Vec3{dot(point, view.right()), -dot(point, view.up()), 0}; };
  for (const Vec3 point : icon.points) seen = merge(seen, flatten(point));
  const float scale = 2 * radius / max(size_of(seen).x / 1.6F, size_of(seen).y);
  ImDrawList& pen = *ImGui::GetWindowDrawList();
  for (std::size_t face = 0; face < icon.faces.size(); ++face) {
    if (dot(icon.normals[face], view.forward()) >= 0) continue;
    std::vector<ImVec2> corners;
    for (const int corner : icon.faces[face]) {
      const Vec3 point = (flatten(icon.points[corner]) - centre(seen)) * scale;
      corners.insert(corners.begin(), {middle.x + point.x, middle.y + point.y});
    }
    // The outline closes the hairline that smoothing leaves between faces.
    const ImU32 shade = lit(colour, icon.normals[face]);
    pen.AddConvexPolyFilled(corners.data(), static_cast<int>(corners.size()), shade);
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const ImVec2 from = corners[i];
      const ImVec2 to = corners[(i + 1) % corners.size()];
      pen.AddLine({from.x - 0.5F, from.y - 0.5F}, {to.x - 0.5F, to.y - 0.5F}, shade);
    }
  }
}

void show_toy(Desk& desk, const Toy& toy, const HullPolygons& icon, ImVec2 size) {
  const std::string name(toy.name);
  ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, {0.5F, 1});
  choice_button(name.c_str(), desk.dragged_toy == &toy, size);
  ImGui::PopStyleVar();
  if (ImGui::IsItemActivated()) desk.dragged_toy = &toy;
  if (desk.dragged_toy == nullptr) ImGui::SetItemTooltip("Drag it into the scene");
  const ImVec2 corner = ImGui::GetItemRectMin();
  const float room = size.y - em(1.3F);
  draw_icon(icon, toy.colour, {corner.x + size.x / 2, corner.y + 0.54F * room}, 0.34F * room);
}

}  // namespace

void show_palette(Desk& desk, float top) {
  static const std::vector<HullPolygons> icons = make_icons();
  begin_panel("palette", {em(0.75F), top}, {});
  ImGui::PushFont(nullptr, 14);
  const float room = (ImGui::GetIO().DisplaySize.y - top - em(8)) / static_cast<float>(icons.size());
  const ImVec2 size{em(5.5F), std::round(clamp(room, em(2.6F), em(5)))};
  for (std::size_t i = 0; i < icons.size(); ++i) show_toy(desk, toys()[i], icons[i], size);
  const std::string metres = fmt::format("{:.3g} m", desk.toy_scale * desk.editor.live().layout.body_size);
  ImGui::SetNextItemWidth(size.x);
  ImGui::SliderFloat("##size", &desk.toy_scale, 0.25F, 16, metres.c_str(),
                     ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
  ImGui::SetItemTooltip("The size of a new block. The other shapes match it.");
  ImGui::PopFont();
  ImGui::End();
}

}  // namespace topple::app
