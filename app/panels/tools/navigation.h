// The cameras: orbiting, flying, framing and following.
#pragma once

#include "app/panels/desk.h"

namespace topple::app {

/// From the mouse, and in flight from the keys.
void steer_camera(Desk& desk);
/// Call it after the frame's steps, so that the body holds still in the picture.
void follow_selection(Desk& desk);
/// Or everything, if nothing is selected.
void frame_selection(Desk& desk);
/// Comes as near as shows the box with some room around it.
void look_at(Desk& desk, const Aabb& box);
/// The finest squares that the ground shows from where the camera is, in metres.
float grid_cell(const Camera& camera);

}  // namespace topple::app
