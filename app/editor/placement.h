// Where a dragged item lands.
#pragma once

#include <memory>
#include <optional>

#include "app/editor/editor.h"

namespace topple::app {

struct Snapping {
  float grid = 0;     ///< in metres; 0 for none
  bool faces = true;  ///< on a box, it lines up with the face, and with its middle or an edge that is near
  float heading = 0;  ///< a further turn about the vertical, in radians
};

/// What a ghost shows: each body of `contents` at its start, turned about the origin and then shifted.
struct Landing {
  std::shared_ptr<const Document> contents;
  Position shift;
  Quat turn;
  bool overlaps = false;
  std::optional<Aabb> footing;  ///< see footing.h
};

/// Rests the contents on the surface that the ray meets. It changes nothing.
Landing aim(Editor& editor, std::shared_ptr<const Document> contents, const Ray& ray, const Snapping& snapping = {});
/// Adds and selects them, overlapping or not.
void drop(Editor& editor, const Landing& landing, const std::string& label = "Add");

}  // namespace topple::app
