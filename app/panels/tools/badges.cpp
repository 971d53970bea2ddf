#include "app/panels/tools/badges.h"

#include <algorithm>
#include <glm/geometric.hpp>

#include "app/editor/things.h"
#include "app/panels/gui.h"
#include "app/panels/one_line.h"
#include "app/panels/tools/cursor.h"

namespace topple::app {
namespace {

float badge_radius() { return em(0.62F); }

void draw_badge(ImDrawList& pen, const Sketch& sketch, Pixel at, float radius, bool lit) {
  pen.AddCircleFilled(to_gui(at), radius, lit ? ink_of(sketch.colour) : IM_COL32(20, 24, 32, 190));
  pen.AddCircle(to_gui(at), radius, lit ? IM_COL32_WHITE : ink_of(sketch.colour), 0, 0.15F * radius);
  ImFont* bold = ImGui::GetIO().Fonts->Fonts[1];
  const float height = std::round(1.35F * radius);
  const ImVec2 extent = bold->CalcTextSizeA(height, huge, 0, sketch.badge.c_str());
  pen.AddText(bold, height, {std::round(at.x - extent.x / 2), std::round(at.y - extent.y / 2)},
              lit ? IM_COL32(15, 18, 24, 255) : ink_of(sketch.colour), sketch.badge.c_str());
}

void draw_sketch(ImDrawList& pen, const Sketch& sketch, const ViewFrame& view, bool lit, float opacity) {
  draw_lines(pen, sketch, view, ink_of(sketch.colour, opacity), em(lit ? 0.1F : 0.07F));
  const auto at = view.pixel_of(sketch.anchor);
  if (!at) return;
  draw_pointer(pen, view, sketch.anchor, sketch.pointer, badge_radius(), ink_of(sketch.colour));
  draw_badge(pen, sketch, *at, badge_radius(), lit);
}

bool is_selected(const Desk& desk, Thing thing) { return std::ranges::binary_search(desk.editor.things(), thing); }

}  // namespace

void draw_lines(ImDrawList& pen, const Sketch& sketch, const ViewFrame& view, ImU32 ink, float width) {
  for (const auto& [from, to] : sketch.lines) {
    const auto a = view.pixel_of(from);
    const auto b = view.pixel_of(to);
    if (a && b) pen.AddLine(to_gui(*a), to_gui(*b), ink, width);
  }
}

void draw_pointer(ImDrawList& pen, const ViewFrame& view, Vec3 from, Vec3 direction, float gap, ImU32 ink) {
  const auto at = view.pixel_of(from);
  const auto tip = view.pixel_of(from + direction * (em(1.9F) * view.metres_per_pixel(from)));
  if (!at || !tip || glm::distance(*tip, *at) < gap + em(0.55F)) return;
  const Pixel along = glm::normalize(*tip - *at);
  const Pixel across = Pixel(-along.y, along.x) * em(0.26F);
  const Pixel neck = *tip - along * em(0.55F);
  pen.AddLine(to_gui(*at + along * gap), to_gui(neck), ink, em(0.12F));
  pen.AddTriangleFilled(to_gui(*tip), to_gui(neck + across), to_gui(neck - across), ink);
}

std::optional<SketchedThing> thing_at(const Desk& desk, Pixel pixel) {
  const SketchedThing* found = nullptr;
  bool follows_selected = false;
  for (const SketchedThing& each : desk.subject.sketches) {
    const auto at = desk.view.pixel_of(each.sketch.anchor);
    if (!desk.shows_panels || !at || glm::distance(*at, pixel) > 1.3F * badge_radius()) continue;
    if (found == nullptr || follows_selected) found = &each;
    follows_selected = is_selected(desk, each.thing);
  }
  return found != nullptr ? std::optional(*found) : std::nullopt;
}

void draw_things(const Desk& desk) {
  ImDrawList& pen = *ImGui::GetBackgroundDrawList();
  pen.PushClipRect(to_gui(desk.view.corner), to_gui(desk.view.corner + desk.view.size));
  for (const bool lit : {false, true}) {
    for (const auto& [thing, sketch] : desk.subject.sketches) {
      if (is_selected(desk, thing) == lit) draw_sketch(pen, sketch, desk.view, lit, lit ? 0.95F : 0.3F);
    }
  }
  if (const std::optional<Landing>& ghost = desk.tools.ghost) {
    const Media media = carried(ghost->contents->media, {.to = ghost->shift, .turn = ghost->turn});
    for (const Thing thing : things_in(media)) draw_sketch(pen, sketch_of(media, thing), desk.view, true, 0.95F);
  } else if (!desk.tools.press && !desk.tools.transform && is_over_scene(desk.view)) {
    if (const auto hovered = thing_at(desk, cursor())) ImGui::SetTooltip("%s", one_line(hovered->sketch.title).c_str());
  }
  pen.PopClipRect();
}

void draw_in_tile(const Media& media, ImVec2 low, ImVec2 high) {
  ImDrawList& pen = *ImGui::GetWindowDrawList();
  pen.AddRectFilled(low, high, IM_COL32(17, 21, 31, 255), em(0.35F));
  ViewFrame view{.corner = {low.x, low.y}, .size = {high.x - low.x, high.y - low.y}};
  const std::vector<Thing> things = things_in(media);
  const Aabb box = bounds_of_things(media, things);
  view.camera.target = centre(box);
  view.camera.distance =
      3.9F * max(greatest(box.high - box.low) / 2, 1e-3F) * (least(box.high - box.low) > 0 ? 1.1F : 1);
  pen.PushClipRect(low, high, true);
  for (const Thing thing : things) draw_sketch(pen, sketch_of(media, thing), view, false, 0.75F);
  pen.PopClipRect();
}

void show_badge(const Sketch& sketch) {
  const float side = ImGui::GetTextLineHeight();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  draw_badge(*ImGui::GetWindowDrawList(), sketch, Pixel(corner.x, corner.y) + side / 2, side / 2, false);
  ImGui::Dummy({side, side});
}

}  // namespace topple::app
