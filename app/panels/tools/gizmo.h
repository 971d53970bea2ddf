// The geometry of the move, rotate and scale handles: where they are on the screen, and what dragging one means.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "app/panels/view_frame.h"
#include "engine/math/rotation.h"

namespace topple::app {

enum class GizmoKind : std::uint8_t { move, rotate, scale };

/// The middle one slides on the level, turns about the vertical, or scales evenly.
enum class Handle : std::uint8_t { x, y, z, middle };

/// About the gizmo's middle.
struct GizmoChange {
  Vec3 shift;
  Vec3 axis{0, 1, 0};
  float radians = 0;
  Vec3 scale{1, 1, 1};
  bool operator==(const GizmoChange&) const = default;
};

struct Gizmo {
  GizmoKind kind = GizmoKind::move;
  Pose frame;
  float pixels = 90;  ///< the length of an arm

  /// A line through the handle, which ends at its tip. It is empty for one that cannot be used from this view.
  [[nodiscard]] std::vector<Pixel> outline(Handle handle, const ViewFrame& view) const;
  [[nodiscard]] std::optional<Handle> handle_at(Pixel cursor, const ViewFrame& view) const;
  /// None while the cursor is where the handle cannot follow it.
  [[nodiscard]] std::optional<GizmoChange> drag(Handle handle, Pixel from, Pixel to, const ViewFrame& view) const;
};

/// To whole cells, to 15 degrees, and to tenths.
GizmoChange snapped(GizmoChange change, float cell);

}  // namespace topple::app
