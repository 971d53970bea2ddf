#include "app/fields/probe_panel.h"

#include <fmt/format.h>

#include <glm/geometric.hpp>

#include "app/fields/field_figure.h"
#include "app/fields/field_lines.h"
#include "app/panels/gui.h"
#include "app/panels/tools/badges.h"
#include "app/panels/tools/cursor.h"
#include "engine/fields/fields.h"

namespace topple::app {
namespace {

struct Reading {
  const char* name;
  const char* unit;
};
/// In the order of FieldKind.
constexpr auto readings = std::to_array<Reading>({{"E", "V/m"}, {"B", "T"}, {"Wind", "m/s"}, {"Pull", "m/s²"}});

/// As deep in the picture as the field whose badge is nearest, and never under the ground.
Vec3 place_under_cursor(const Desk& desk) {
  const ViewFrame& view = desk.view;
  float depth = view.camera.distance;
  float nearest = huge;
  for (const Field& field : desk.editor.document().media.fields.fields) {
    const auto badge = view.pixel_of(field.record.position);
    if (!badge || glm::distance(*badge, cursor()) >= nearest) continue;
    nearest = glm::distance(*badge, cursor());
    depth = view.depth_of(field.record.position);
  }
  const Ray ray = view.ray_at(cursor());
  const Vec3 place = ray.origin + ray.direction * (depth / dot(ray.direction, view.camera.forward()));
  const bool buried = desk.editor.document().ground && place.y < 0;
  return buried ? view.on_plane(cursor(), {}, {0, 1, 0}).value_or(place) : place;
}

void show_reading(const Desk& desk, FieldKind kind, Vec3 place, Vec3 value) {
  const auto& [name, unit] = readings[static_cast<std::size_t>(kind)];
  const ImU32 ink = ink_of(colour_of(kind));
  label(name, ink);
  ImGui::SameLine(em(3.4F));
  if (!is_finite(value)) return label("infinite");
  const double size = std::sqrt(length_squared(widen(value)));
  label(fmt::format("{:.4g} {}", size, unit));
  if (size == 0) return;
  ImGui::SameLine(em(10.5F));
  label(fmt::format("{:.3g}, {:.3g}, {:.3g}", value.x, value.y, value.z), theme::faint);
  draw_pointer(*ImGui::GetBackgroundDrawList(), desk.view, place, narrow(widen(value) / size), 0, ink);
}

void show_readings(Desk& desk) {
  if (!is_over_scene(desk.view) || desk.tools.carried || desk.tools.press || desk.tools.transform)
    return label("Point into the scene", theme::faint);
  const Vec3 place = place_under_cursor(desk);
  label("At", theme::faint);
  ImGui::SameLine(em(3.4F));
  label(fmt::format("{:.3g}, {:.3g}, {:.3g} m", place.x, place.y, place.z));
  const double time = desk.editor.simulation().fields().time();
  for (const FieldKind kind : field_kinds) {
    const FieldsOfKind fields(desk.editor.document().media.fields.fields, kind);
    if (!fields.empty()) show_reading(desk, kind, place, fields.at(place, time));
  }
}

}  // namespace

void show_probe(Desk& desk) {
  Editor& editor = desk.editor;
  if (editor.document().media.fields.fields.empty() || !editor.timeline().is_settled()) return;
  const Pixel corner = desk.view.corner + Pixel(em(0.6F), desk.view.size.y - em(3.4F));  // above the hints
  ImGui::PushFont(nullptr, 13);
  begin_panel("probe", to_gui(corner), {0, 1});
  editor.attempt([&] {
    if (const std::string trouble = editor.simulation().fields().trouble(); !trouble.empty()) {
      ImGui::PushTextWrapPos(em(24));
      label("Warning: " + trouble, theme::warning);
      ImGui::PopTextWrapPos();
    }
    if (ImGui::TreeNodeEx("Probe", ImGuiTreeNodeFlags_DefaultOpen | ImGuiTreeNodeFlags_NoTreePushOnOpen))
      show_readings(desk);
  });
  ImGui::End();
  ImGui::PopFont();
}

}  // namespace topple::app
