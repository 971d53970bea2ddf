#pragma once

#include "app/panels/desk.h"
#include "app/panels/layout.h"

namespace topple::app {

/// The menus and the tools.
void show_toolbar(Desk& desk, const Area& area);
/// At the top of the scene, for a tool that has any.
void show_tool_options(Desk& desk);

}  // namespace topple::app
