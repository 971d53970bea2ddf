#include "app/panels/tools/transform.h"

#include <fmt/format.h>

#include <array>
#include <glm/geometric.hpp>

#include "app/editor/edits.h"
#include "app/panels/gui.h"
#include "app/panels/tools/cursor.h"
#include "app/panels/tools/navigation.h"

namespace topple::app {
namespace {

constexpr auto handle_colours = std::to_array<ImU32>(
    {IM_COL32(250, 72, 88, 255), IM_COL32(112, 214, 44, 255), IM_COL32(48, 136, 255, 255), IM_COL32_WHITE});

Gizmo gizmo_at(const Desk& desk, GizmoKind kind) { return {kind, {narrow(desk.subject.pivot)}, em(5.5F)}; }

void apply(Desk& desk, const Transform& transform) {
  const GizmoChange& change = transform.change;
  const Position pivot = desk.subject.pivot;
  switch (transform.gizmo.kind) {
    case GizmoKind::move:
      return shift_selection(desk.editor, widen(change.shift));
    case GizmoKind::rotate:
      return rotate_selection(desk.editor, pivot, turn_about(change.axis, change.radians));
    case GizmoKind::scale:
      return scale_selection(desk.editor, pivot, change.scale);
  }
}

std::string amount_of(const Transform& transform) {
  const auto [shift, axis, radians, scale] = transform.change;
  if (transform.gizmo.kind == GizmoKind::move) return fmt::format("{:.3g} m", length(shift));
  if (transform.gizmo.kind == GizmoKind::rotate) return fmt::format("{:.1f}°", radians * 180 / pi);
  return fmt::format("× {:.2f}", least(scale) < 1 ? least(scale) : greatest(scale));
}

void draw_tip(ImDrawList& pen, GizmoKind kind, Pixel from, Pixel tip, ImU32 colour) {
  const float side = em(0.36F);
  if (kind == GizmoKind::scale) {
    pen.AddRectFilled(to_gui(tip - side), to_gui(tip + side), colour);
  } else if (from == tip) {
    pen.AddCircleFilled(to_gui(tip), 1.3F * side, IM_COL32(0, 0, 0, 110));
    pen.AddCircleFilled(to_gui(tip), side, colour);
  } else {
    const Pixel along = glm::normalize(tip - from) * side;
    const Pixel across{-along.y, along.x};
    pen.AddTriangleFilled(to_gui(tip + 2.0F * along), to_gui(tip - along + across), to_gui(tip - along - across),
                          colour);
  }
}

void draw_handle(const Gizmo& gizmo, Handle handle, bool lit, const ViewFrame& view) {
  const std::vector<Pixel> line = gizmo.outline(handle, view);
  if (line.empty()) return;
  ImDrawList& pen = *ImGui::GetBackgroundDrawList();
  const ImU32 colour = lit ? IM_COL32(255, 226, 90, 255) : handle_colours[static_cast<std::size_t>(handle)];
  for (const auto& [ink, width] : {std::pair{IM_COL32(0, 0, 0, 70), 0.3F}, {colour, 0.18F}}) {
    for (const Pixel point : line) pen.PathLineTo(to_gui(point));
    pen.PathStroke(ink, 0, em(width));
  }
  if (gizmo.kind != GizmoKind::rotate) draw_tip(pen, gizmo.kind, line.front(), line.back(), colour);
}

}  // namespace

bool snaps_to_grid(const Desk& desk) { return desk.preferences.snaps_to_grid != ImGui::GetIO().KeyCtrl; }

std::optional<Gizmo> gizmo_of(const Desk& desk) {
  if (!desk.subject.is_known || desk.tools.carried) return std::nullopt;
  switch (desk.tools.tool) {
    case Tool::move:
      return gizmo_at(desk, GizmoKind::move);
    case Tool::rotate:
      return gizmo_at(desk, GizmoKind::rotate);
    case Tool::scale:
      return gizmo_at(desk, GizmoKind::scale);
    default:
      return std::nullopt;
  }
}

void begin_transform(Desk& desk, const Transform& transform) {
  desk.editor.begin_gesture();
  desk.tools.transform = transform;
}

void begin_transform(Desk& desk, GizmoKind kind) {
  if (desk.subject.is_known)
    begin_transform(desk, {.gizmo = gizmo_at(desk, kind), .from = cursor(), .until_click = true});
}

void continue_transform(Desk& desk, Transform& transform) {
  for (const auto& [key, handle] :
       {std::pair{ImGuiKey_X, Handle::x}, {ImGuiKey_Y, Handle::y}, {ImGuiKey_Z, Handle::z}}) {
    if (ImGui::IsKeyPressed(key, false)) transform.handle = transform.handle == handle ? Handle::middle : handle;
  }
  GizmoChange change =
      transform.gizmo.drag(transform.handle, transform.from, cursor(), desk.view).value_or(transform.change);
  if (snaps_to_grid(desk)) change = snapped(change, grid_cell(desk.view.camera));
  bool cancelled = ImGui::IsKeyPressed(ImGuiKey_Escape) || ImGui::IsMouseClicked(ImGuiMouseButton_Right);
  if (std::exchange(transform.change, change) != change && !desk.editor.attempt([&] { apply(desk, transform); })) {
    cancelled = true;
  }
  const bool done = transform.until_click
                        ? ImGui::IsMouseClicked(ImGuiMouseButton_Left) || ImGui::IsKeyPressed(ImGuiKey_Enter)
                        : !ImGui::IsMouseDown(ImGuiMouseButton_Left);
  if (!cancelled && !done) return;
  desk.tools.transform.reset();
  if (cancelled)
    desk.editor.cancel_gesture();
  else
    desk.editor.end_gesture();
}

void draw_gizmo(const Desk& desk) {
  if (const std::optional<Transform>& transform = desk.tools.transform) {
    Gizmo moved = transform->gizmo;
    moved.frame.position += transform->change.shift;
    draw_handle(moved, transform->handle, true, desk.view);
    ImGui::SetTooltip("%s", amount_of(*transform).c_str());
  } else if (const std::optional<Gizmo> gizmo = gizmo_of(desk)) {
    const auto hovered = is_over_scene(desk.view) ? gizmo->handle_at(cursor(), desk.view) : std::nullopt;
    for (const Handle handle : {Handle::x, Handle::y, Handle::z, Handle::middle}) {
      draw_handle(*gizmo, handle, handle == hovered, desk.view);
    }
  }
}

}  // namespace topple::app
