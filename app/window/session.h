#pragma once

#include "app/editor/editor.h"
#include "app/inspector/switchable_backend.h"
#include "app/window/window.h"

namespace topple::app {

/// Shows the sandbox until the user quits. Ctrl-C ends the program, once files are closed and unsaved work has a copy.
///
/// A breakdown destroys the panels, the renderer and the simulation, so that nothing half made is used again and all
/// their memory is free. The editor's document, undo history and timeline are on the host, and the rest is made anew.
void run_session(Window& window, SwitchableBackend& backend, Editor& editor, bool offers_gallery);

}  // namespace topple::app
