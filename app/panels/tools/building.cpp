#include "app/panels/tools/building.h"

#include <imgui_internal.h>

#include <algorithm>
#include <glm/geometric.hpp>

#include "app/editor/edits.h"
#include "app/editor/footing.h"
#include "app/editor/palette.h"
#include "app/editor/selection.h"
#include "app/panels/gui.h"
#include "app/panels/tools/badges.h"
#include "app/panels/tools/cursor.h"
#include "app/panels/tools/navigation.h"
#include "app/panels/tools/transform.h"
#include "app/render/shape_bounds.h"
#include "engine/io/blame.h"

namespace topple::app {
namespace {

/// Around the selection, and the pivots that it hangs from.
Aabb reach_of_selection(Editor& editor) {
  Aabb box = selection_bounds(editor);
  for (const int id : selected_joints(editor)) {
    const Joint joint = joint_now(editor, id);
    if (joint.b == the_world && joint.anchor_b) box = merge(box, narrow(*joint.anchor_b));
  }
  return box;
}

/// Toys have their real sizes, so one that is dropped into a wide view could otherwise not be found.
void come_near_if_tiny(Desk& desk) {
  Editor& editor = desk.editor;
  const Aabb box = selection_bounds(editor);
  const float size = greatest(size_of(box));
  const bool is_alone =
      std::ranges::count(editor.document().tags, false, &BodyTag::removed) == std::ssize(editor.selection());
  if (editor.selection().empty() || is_empty(box) ||
      size > em(is_alone ? 5 : 1.5F) * desk.view.metres_per_pixel(centre(box)))
    return;
  const Aabb reach = reach_of_selection(editor);
  editor.camera.target = centre(reach);
  editor.camera.distance = std::max({7 * size, 2.5F * greatest(size_of(reach)), 0.5F});
  if (size_of(reach).y <= size) editor.camera.pitch = max(editor.camera.pitch, 0.55F);
}

/// Every place that the mouse has passed since the last frame, so that a slow frame cuts no corner.
std::vector<Pixel> cursor_trail() {
  std::vector<Pixel> trail;
  for (const ImGuiInputEvent& event : ImGui::GetCurrentContext()->InputEventsTrail) {
    const ImVec2 place{event.MousePos.PosX, event.MousePos.PosY};
    if (event.Type == ImGuiInputEventType_MousePos && ImGui::IsMousePosValid(&place))
      trail.emplace_back(place.x, place.y);
  }
  return trail;
}

bool extend_stroke(Desk& desk, const Touch& start) {
  std::vector<Position>& stroke = desk.tools.stroke;
  if (stroke.empty()) {
    stroke.push_back(start.point);
    return false;  // the trail so far led up to the press
  }
  const std::size_t before = stroke.size();
  for (const Pixel pixel : cursor_trail()) {
    const std::optional<Vec3> point = desk.view.on_plane(pixel, narrow(start.point), {0, 1, 0});
    if (point && length(*point - narrow(stroke.back())) > em(0.4F) * desk.view.metres_per_pixel(*point)) {
      stroke.push_back({point->x, start.point.y, point->z});
    }
  }
  return stroke.size() > before;
}

}  // namespace

void continue_carrying(Desk& desk, Carried& carried) {
  ToolState& tools = desk.tools;
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsKeyPressed(ImGuiKey_R)) carried.heading += io.KeyShift ? -pi / 12 : pi / 12;
  tools.ghost.reset();
  if (is_over_scene(desk.view)) {
    const Snapping snapping{snaps_to_grid(desk) ? grid_cell(desk.view.camera) : 0, desk.preferences.snaps_to_faces,
                            carried.heading};
    tools.ghost = aim(desk.editor, carried.contents, desk.view.ray_at(cursor()), snapping);
  }
  if (carried.until_click ? !ImGui::IsMouseClicked(ImGuiMouseButton_Left) : ImGui::IsMouseDown(ImGuiMouseButton_Left))
    return;
  const Pixel pressed_at{io.MouseClickedPos[0].x, io.MouseClickedPos[0].y};
  if (!carried.until_click && glm::distance(cursor(), pressed_at) < io.MouseDragThreshold) {
    carried.until_click = true;
    return;
  }
  tools.carried.reset();
  if (const std::optional<Landing> landing = std::exchange(tools.ghost, std::nullopt)) {
    drop(desk.editor, *landing);
    come_near_if_tiny(desk);
  }
}

void continue_stroke(Desk& desk, const Touch& start, bool finished) {
  ToolState& tools = desk.tools;
  const bool grew = extend_stroke(desk, start);
  const auto landing_of = [&](std::span<const Position> stroke) {
    const Landing landing{std::make_shared<Document>(document_of(dominoes_along(stroke)))};
    return is_on_land(desk.editor.document(), start) ? levelled(desk.editor, landing) : landing;
  };
  if (finished) {
    tools.ghost.reset();
    drop(desk.editor, landing_of(std::exchange(tools.stroke, {})), "Draw dominoes");
  } else if (grew) {
    try {
      tools.ghost = landing_of(tools.stroke);
    } catch (const InputError&) {
      tools.ghost.reset();  // if it is still too short at the end, that is the time to say so
    }
  }
}

void click_joint_end(Desk& desk, const Touch& touch) {
  if (const std::optional<Touch> first = std::exchange(desk.tools.first_end, std::nullopt)) {
    join(desk.editor, desk.tools.joint_type, *first, touch);
  } else if (touch.body != the_world) {
    desk.tools.first_end = touch;
    desk.editor.set_selection({touch.body});
    desk.editor.playback.set_playing(false);  // or the point would be left behind
  }
}

void draw_building(const Desk& desk) {
  const ToolState& tools = desk.tools;
  ImDrawList& pen = *ImGui::GetBackgroundDrawList();
  for (const Position point : tools.stroke) {
    if (const auto pixel = desk.view.pixel_of(narrow(point))) pen.PathLineTo(to_gui(*pixel));
  }
  pen.PathStroke(IM_COL32(255, 255, 255, 130), 0, em(0.1F));
  if (tools.ghost && tools.ghost->footing) {
    Sketch outline;
    outline.add_box({centre(*tools.ghost->footing)}, size_of(*tools.ghost->footing));
    draw_lines(pen, outline, desk.view, theme::accent, em(0.1F));
  }
  if (!tools.stroke.empty() && tools.ghost) {
    ImGui::SetTooltip("%s dominoes", grouped(std::ssize(tools.ghost->contents->bodies)).c_str());
  }
  if (const auto end = tools.first_end ? desk.view.pixel_of(narrow(tools.first_end->point)) : std::nullopt) {
    pen.AddLine(to_gui(*end), to_gui(cursor()), theme::warning, em(0.14F));
    pen.AddCircleFilled(to_gui(*end), em(0.3F), theme::warning);
  }
}

}  // namespace topple::app
