#pragma once

#include <map>
#include <span>

#include "app/render/live_scene.h"
#include "engine/collision/cooked_shape.h"
#include "engine/scene/carry.h"

namespace topple::app {

/// Runs the engine's narrow phase on the host, for bodies that are not yet in the world. It keeps the scene's shapes
/// cooked from one test to the next.
class Overlaps {
 public:
  /// Whether the convex pieces of `contents`, after `move`, reach into a body or the ground. To touch is not enough.
  bool test(const LiveScene& live, std::span<const BodyState> states, const Scene& contents, const Move& move);

 private:
  void catch_up(const LiveScene& live);
  [[nodiscard]] float radius_of(const Scene& scene, int shape);
  const CookedShape& cooked(const Shape& shape, int key, Workshop& workshop);

  int edition_ = -1;
  std::vector<float> radii_;  ///< of the scene's shapes, about their origins; negative until needed
  HullStore hulls_;
  std::map<int, std::pair<Shape, CookedShape>> shapes_;  ///< the scene's by index, and the contents' by its complement
};

}  // namespace topple::app
