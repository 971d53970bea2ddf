// What to draw of a scene, and how well.
#pragma once

#include <cstdint>
#include <optional>

#include "app/render/camera.h"
#include "app/render/image_size.h"
#include "engine/scene/scene.h"

namespace topple::app {

/// One, four and eight samples a pixel. A draft also has coarser shadows and no ambient occlusion.
enum class Quality : std::uint8_t { draft, good, best };

/// A body that is about to be added.
struct Ghost {
  int shape = 0;  ///< an index into Scene::shapes
  Pose pose;
  bool operator==(const Ghost&) const = default;
};

struct Shot {
  Camera camera;
  ImageSize size;
  Quality quality = Quality::best;
  float blend = 1;  ///< from the poses before the last step to those after it
  std::optional<Ghost> ghost;
  bool operator==(const Shot&) const = default;
};

}  // namespace topple::app
