#pragma once

#include <optional>
#include <span>

#include "app/editor/notices.h"
#include "app/editor/thing.h"
#include "app/render/live_scene.h"

namespace topple::app {

/// What the measuring and debugging panels are given each frame.
struct LabBench {
  const LiveScene& live;
  std::span<const int> selection;
  std::int64_t changes = 0;   ///< differs whenever the bodies may have changed
  std::int64_t revision = 0;  ///< differs after an edit, which gives the run another future
  Notices& notices;
  /// While stored poses are shown. The simulation is then at some other moment.
  std::optional<std::int64_t> scrubbed_step;
  std::span<const Thing> things;  ///< the rest of the selection
  std::int64_t edited_step = 0;   ///< no edit so far has changed the run before this
  int run = 0;                    ///< differs when another run has begun
};

}  // namespace topple::app
