// Plots over the frames of the history.
#pragma once

#include "app/inspector/frame_history.h"

namespace topple::app {

/// A bar for each frame, with its steps' time in front. Returns the number of the one that was clicked.
std::optional<std::int64_t> show_frame_bars(const FrameHistory& history);
void show_count_plots(const FrameHistory& history);
void show_memory_plot(const FrameHistory& history);

}  // namespace topple::app
