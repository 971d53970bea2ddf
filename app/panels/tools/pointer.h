// Hands the mouse to the tool that is in use.
#pragma once

#include "app/panels/desk.h"

namespace topple::app {

/// Call it after the panels, which have the first claim.
void follow_mouse(Desk& desk);
void draw_tools(const Desk& desk);
/// Drops whatever is half done. False if nothing was.
bool cancel_tools(Desk& desk);
void choose_tool(Desk& desk, Tool tool);

}  // namespace topple::app
