// Things as the view shows them: a badge to click, over a line drawing.
#pragma once

#include <imgui.h>

#include "app/panels/desk.h"
#include "app/panels/ink.h"

namespace topple::app {

void draw_lines(ImDrawList& pen, const Sketch& sketch, const ViewFrame& view, ImU32 ink, float width);
/// An arrow of a fixed length on the screen, along a unit vector. It starts `gap` pixels out.
void draw_pointer(ImDrawList& pen, const ViewFrame& view, Vec3 from, Vec3 direction, float gap, ImU32 ink);

/// The one whose badge is under a pixel. Of several there, the one after a selected one, so that clicks take turns.
std::optional<SketchedThing> thing_at(const Desk& desk, Pixel pixel);
/// Those of the scene, and of what is being carried in.
void draw_things(const Desk& desk);
/// A palette item's things, fitted into a rectangle.
void draw_in_tile(const Media& media, ImVec2 low, ImVec2 high);
/// At the layout's cursor, as tall as a line of text.
void show_badge(const Sketch& sketch);

}  // namespace topple::app
