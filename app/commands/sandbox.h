#pragma once

#include "app/commands/options.h"
#include "app/render/image_size.h"

namespace topple {

struct SandboxOptions {
  SceneOptions scene{.source = ""};               ///< with none named, the first built-in one opens, under the gallery
  RunOptions run{.timers = TimerLevel::kernels};  ///< --timers, --launch
  ImageSize size{1600, 900};                      ///< --size, of the window
  bool paused = false;                            ///< --paused
};

/// Opens the window, and returns the exit status once it closes.
int run_sandbox(const SandboxOptions& options);

}  // namespace topple
