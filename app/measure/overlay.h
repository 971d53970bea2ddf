#pragma once

#include <memory>
#include <vector>

#include "engine/world/readings.h"

namespace topple::app {

/// The measurements that are drawn into the picture.
struct Overlay {
  Tint tint;
  MarkRequest marks;
  std::shared_ptr<const std::vector<Mark>> trails;
  bool through_bodies = true;  ///< contacts lie between bodies, where they would never show otherwise
  bool operator==(const Overlay&) const = default;
};

}  // namespace topple::app
