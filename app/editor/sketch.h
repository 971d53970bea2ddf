#pragma once

#include <array>
#include <string>
#include <vector>

#include "engine/math/bounds.h"
#include "engine/scene/scene.h"

namespace topple::app {

/// How the editor shows a thing: a badge to click, and a line drawing in world space.
struct Sketch {
  std::string title;
  Colour colour = 0xFFFFFF;
  Vec3 anchor;        ///< of the badge and the gizmo
  std::string badge;  ///< a letter or two
  Vec3 pointer;       ///< unless zero, an arrow of a fixed size on the screen points this way from the badge
  std::vector<std::array<Vec3, 2>> lines;
  bool floats = false;  ///< dropped from the palette, it keeps its height over the surface

  void add_ring(Vec3 middle, Vec3 axis, float radius);
  void add_ball(Vec3 middle, float radius);
  /// `size` is the full lengths.
  void add_box(const Pose& pose, Vec3 size);
  /// `along` runs from one end to the other.
  void add_cylinder(Vec3 middle, Vec3 along, float radius);

  /// Around the anchor and the lines.
  [[nodiscard]] Aabb bounds() const;
};

}  // namespace topple::app
