#pragma once

#include <optional>
#include <string>
#include <utility>

#include "app/commands/options.h"
#include "app/render/image_size.h"

namespace topple {

struct RenderOptions {
  SceneOptions scene;
  StepOptions step;
  std::string output;                         ///< -o: `name.png`, or `name%05d.png` for numbered frames
  ImageSize size{1920, 1080};                 ///< --size WxH
  double fps = 60;                            ///< --fps
  std::optional<std::pair<int, int>> frames;  ///< --frames A-B, both included
  bool overlay = false;                       ///< --overlay; it turns the timers on if they are off
};

/// Checks the ranges of its own options, and throws InputError. Returns the exit status.
int run_render(const RenderOptions& options);

}  // namespace topple
