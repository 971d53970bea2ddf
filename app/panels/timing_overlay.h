#pragma once

#include <optional>

#include "app/panels/timing_table.h"
#include "app/render/live_scene.h"

namespace topple::app {

/// About how much of a picture's width, around its middle, the overlay leaves free.
inline constexpr float share_beside_overlay = 0.72F;

struct FrameTimes {
  float frame_ms = 0;
  float draw_ms = 0;
};

struct OverlayFacts {
  const Backend& backend;
  const LiveScene& live;
  StepStats stats;
  const TimingTable& table;
  bool interop = false;
  std::optional<FrameTimes> frame;
};

/// At the right of the picture, from `top` down. Given `run`, it has switches that change it.
void show_timing_overlay(const OverlayFacts& facts, float top, RunOptions* run = nullptr);

}  // namespace topple::app
