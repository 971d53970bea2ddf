// Moving, turning and scaling the selection with the mouse.
#pragma once

#include "app/panels/desk.h"

namespace topple::app {

/// The one that the tool shows on the selection, if any.
std::optional<Gizmo> gizmo_of(const Desk& desk);
void begin_transform(Desk& desk, const Transform& transform);
/// As a key does: the selection follows the cursor until a click.
void begin_transform(Desk& desk, GizmoKind kind);
/// Follows the cursor, and ends or cancels it when the time comes.
void continue_transform(Desk& desk, Transform& transform);
void draw_gizmo(const Desk& desk);
/// Holding Ctrl turns the user's setting around.
bool snaps_to_grid(const Desk& desk);

}  // namespace topple::app
