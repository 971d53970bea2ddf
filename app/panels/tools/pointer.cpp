#include "app/panels/tools/pointer.h"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "app/editor/selection.h"
#include "app/editor/things.h"
#include "app/fields/beam_guides.h"
#include "app/panels/gui.h"
#include "app/panels/tools/badges.h"
#include "app/panels/tools/building.h"
#include "app/panels/tools/cursor.h"
#include "app/panels/tools/navigation.h"
#include "app/panels/tools/pouring.h"
#include "app/panels/tools/transform.h"

namespace topple::app {
namespace {

using Use = Press::Use;

bool selects(Tool tool) { return tool == Tool::move || tool == Tool::rotate || tool == Tool::scale; }
bool adds_to_selection() { return ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl; }

void start_press(Desk& desk) {
  const Tool tool = desk.tools.tool;
  const Ray ray = desk.view.ray_at(cursor());
  const std::optional<Gizmo> gizmo = gizmo_of(desk);
  Press& press = desk.tools.press.emplace(Press{cursor(), desk.editor.touch(ray)});
  const bool picks = selects(tool) || tool == Tool::grab;
  if (const auto badge = picks ? thing_at(desk, cursor()) : std::nullopt) press.thing = badge->thing;
  const auto handle = gizmo ? gizmo->handle_at(cursor(), desk.view) : std::nullopt;
  if (ImGui::GetIO().KeyAlt) {
    press.use = Use::camera;
  } else if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) && picks && !press.thing) {
    // The first click may have put a gizmo under the second, which must not take it.
    if (press.touch && press.touch->body != the_world) select_at(desk.editor, ray, SelectMode::add, true);
    press.use = Use::spent;
  } else if (handle) {
    desk.tools.press.reset();
    begin_transform(desk, {*gizmo, *handle, cursor()});
  } else if (tool == Tool::dominoes && press.touch) {
    press.use = Use::stroke;
  } else if (tool == Tool::pour || tool == Tool::stir) {
    start_hand(desk, press);
  } else if (tool == Tool::shoot || tool == Tool::explode) {
    press.use = Use::spent;
    if (tool == Tool::shoot) desk.editor.shoot(ray);
    if (tool == Tool::explode) desk.editor.explode(ray, desk.tools.blast_strength);
  }
}

/// Takes the body that was pressed, with the rest of the selection if it is part of that.
void slide_touched(Desk& desk, const Touch& touch, Pixel from) {
  if (!std::ranges::binary_search(desk.editor.selection(), touch.body)) select_at(desk.editor, desk.view.ray_at(from));
  desk.subject.refresh(desk.editor, ImGui::GetTime());
  begin_transform(desk, {.gizmo = {GizmoKind::move, {narrow(touch.point)}}, .from = from});
}

/// The same for a badge. Of several in one place, a drag takes the selected one.
void slide_thing(Desk& desk, Thing thing, Pixel from) {
  const Vec3 anchor = sketch_of(desk.editor.document().media, thing).anchor;
  const auto is_here = [&](Thing other) { return sketch_of(desk.editor.document().media, other).anchor == anchor; };
  if (std::ranges::none_of(desk.editor.things(), is_here)) select_things(desk.editor, {thing});
  desk.subject.refresh(desk.editor, ImGui::GetTime());
  begin_transform(desk, {.gizmo = {GizmoKind::move, {anchor}}, .from = from});
}

Use start_drag(Desk& desk, const Press& press) {
  const Tool tool = desk.tools.tool;
  if (press.thing && (tool == Tool::move || tool == Tool::grab)) {
    slide_thing(desk, *press.thing, press.from);
    return Use::spent;
  }
  const bool on_body = press.touch && press.touch->body != the_world && !ImGui::GetIO().KeyShift;
  if (tool == Tool::move && on_body) {
    slide_touched(desk, *press.touch, press.from);
    return Use::spent;
  }
  if (selects(tool)) return Use::box;
  const bool grabs = tool == Tool::grab && on_body && desk.editor.grab(desk.view.ray_at(press.from));
  return grabs ? Use::hold : Use::camera;
}

void click(Desk& desk, const Press& press) {
  const SelectMode mode = adds_to_selection() ? SelectMode::toggle : SelectMode::replace;
  if (press.thing) {
    select_things(desk.editor, {*press.thing}, mode);
  } else if (desk.tools.tool != Tool::joint) {
    select_at(desk.editor, desk.view.ray_at(press.from), mode);
  } else if (press.touch) {
    click_joint_end(desk, *press.touch);
  }
}

void select_box(Desk& desk, Pixel from, Pixel to) {
  const ViewFrame& view = desk.view;
  const glm::vec2 low = glm::min(view.screen_of(from), view.screen_of(to)) * glm::vec2(view.aspect(), 1);
  const glm::vec2 high = glm::max(view.screen_of(from), view.screen_of(to)) * glm::vec2(view.aspect(), 1);
  // The camera's axes are worked out once, for the sake of large scenes.
  const Mat3 to_camera =
      transpose({view.camera.right(), view.camera.up(), view.camera.forward() * Camera::half_height});
  const auto inside = [&, eye = view.camera.eye()](Vec3 point) {
    const auto [x, y, depth] = to_camera * (point - eye);
    return x >= low.x * depth && x <= high.x * depth && y >= low.y * depth && y <= high.y * depth;
  };
  select_where(desk.editor, inside, adds_to_selection() ? SelectMode::add : SelectMode::replace);
}

void continue_press(Desk& desk, Press& press) {
  const bool released = !ImGui::IsMouseDown(ImGuiMouseButton_Left);
  // A body on the move is gone by the time that the cursor has told a drag from a click.
  const bool catches = desk.tools.tool == Tool::grab && desk.editor.playback.playing() && !press.thing && press.touch &&
                       press.touch->body != the_world && ImGui::IsMouseClicked(ImGuiMouseButton_Left) &&
                       length(desk.editor.state(press.touch->body).velocity) >
                           em(1) * desk.view.metres_per_pixel(narrow(press.touch->point));
  const bool moved = glm::distance(cursor(), press.from) > ImGui::GetIO().MouseDragThreshold;
  if (press.use == Use::undecided && (moved || catches)) press.use = start_drag(desk, press);
  if (press.use == Use::hold) desk.editor.drag(desk.view.ray_at(cursor()));
  if (press.use == Use::hand) continue_hand(desk, press);
  if (press.use == Use::stroke && press.touch) continue_stroke(desk, *press.touch, released);
  if (!released) return;
  if (press.use == Use::undecided) click(desk, press);
  if (press.use == Use::box) select_box(desk, press.from, cursor());
  if (press.use == Use::hold || press.use == Use::hand) desk.editor.release();
}

void use_tools(Desk& desk) {
  ToolState& tools = desk.tools;
  const bool is_free = !tools.carried && !tools.transform && is_over_scene(desk.view);
  if (is_free && ImGui::IsMouseClicked(ImGuiMouseButton_Left) && !ImGui::GetIO().WantCaptureMouse) start_press(desk);
  if (tools.press) continue_press(desk, *tools.press);
  steer_camera(desk);
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) tools.press.reset();
  if (tools.carried) continue_carrying(desk, *tools.carried);
  if (tools.transform) continue_transform(desk, *tools.transform);
}

}  // namespace

void follow_mouse(Desk& desk) {
  if (!desk.editor.attempt([&] { use_tools(desk); })) cancel_tools(desk);
  if (desk.editor.is_holding() || desk.tools.carried) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
}

void draw_tools(const Desk& desk) {
  ImDrawList& pen = *ImGui::GetBackgroundDrawList();
  if (const std::optional<Press>& press = desk.tools.press; press && press->use == Use::box) {
    const ImVec2 low = to_gui(glm::min(press->from, cursor()));
    const ImVec2 high = to_gui(glm::max(press->from, cursor()));
    pen.AddRectFilled(low, high, ImGui::GetColorU32(theme::accent, 0.18F));
    pen.AddRect(low, high, theme::accent);
  }
  draw_beam_guides(desk);
  draw_things(desk);
  draw_hand(desk);
  draw_building(desk);
  draw_gizmo(desk);
}

bool cancel_tools(Desk& desk) {
  ToolState& tools = desk.tools;
  const bool was_busy = tools.press || tools.carried || tools.transform || tools.first_end;
  const bool was_transforming = tools.transform.has_value();
  tools = {tools.tool, tools.joint_type, tools.blast_strength, tools.poured};
  desk.editor.attempt([&] {
    if (was_transforming) desk.editor.cancel_gesture();
    desk.editor.release();
  });
  return was_busy;
}

void choose_tool(Desk& desk, Tool tool) {
  cancel_tools(desk);
  desk.tools.tool = tool;
}

}  // namespace topple::app
