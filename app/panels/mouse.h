// What the mouse does in the scene.
#pragma once

#include "app/panels/desk.h"

namespace topple::app {

/// Through the cursor, or the middle of the view if the cursor is outside the window.
Ray mouse_ray(const Camera& camera);
/// Orbits, pans, zooms, grabs, shoots, and carries a toy from the palette.
void follow_mouse(Desk& desk);

}  // namespace topple::app
