// What to draw of a scene, and how well.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "app/measure/overlay.h"
#include "app/render/camera.h"
#include "app/render/image_size.h"
#include "engine/simulation.h"

namespace topple::app {

/// One, four and eight samples a pixel. A draft also has coarser shadows and no ambient occlusion.
enum class Quality : std::uint8_t { draft, good, best };

/// Something that is about to be added.
struct Ghost {
  std::shared_ptr<const Scene> item;  ///< its bodies start in the ghost's own frame
  Pose pose;
  bool overlaps = false;  ///< it is then drawn red
  bool operator==(const Ghost&) const = default;
};

/// What it shares is compared by address, and uploaded again only when that differs.
struct Shot {
  Camera camera;
  ImageSize size;
  Quality quality = Quality::best;
  float blend = 1;  ///< from the poses before the last step to those after it
  std::optional<Ghost> ghost;
  std::shared_ptr<const std::vector<int>> selected;    ///< the bodies to highlight
  std::shared_ptr<const std::vector<Instance>> poses;  ///< in place of the simulation's; bodies past its end are hidden
  Overlay overlay;
  bool operator==(const Shot&) const = default;
};

}  // namespace topple::app
