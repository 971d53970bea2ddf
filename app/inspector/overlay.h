// The compact form of the table, which sits over the scene.
#pragma once

#include <functional>

#include "app/inspector/frame_history.h"
#include "app/render/live_scene.h"

namespace topple::app {

/// About how much of a picture's width, around its middle, the overlay leaves free.
inline constexpr float share_beside_overlay = 0.72F;

struct OverlayFacts {
  const Backend& backend;
  const LiveScene& live;
  StepStats stats;
  const Capture& capture;
  bool interop = false;
};

/// The stages of a step, and as many of the dearest kernels as fit in the rest of the current window.
void show_kernel_costs(const Figures& step);

/// At the top right of the main viewport's work area. `show_controls` may add a line or two to its foot.
void show_timing_overlay(const OverlayFacts& facts, const std::function<void()>& show_controls = {});

}  // namespace topple::app
