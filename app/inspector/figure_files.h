// The table of timings as CSV and as JSON, for `simulate` and the window alike.
#pragma once

#include <span>
#include <string>

#include "app/inspector/tally.h"
#include "engine/io/json_writer.h"

namespace topple {

/// A line for each row of each tree.
std::string figures_csv(std::span<const Figures> trees);

/// The row, with its `parts` inside it.
Json figures_json(const Figures& row, std::size_t depth);

/// The kernels of a step, or its stages if only those were timed, each with its phases as `parts`.
Json kernels_json(const Figures& step);

/// How the step divides into kernels, gaps and timers, and what is known of the timers.
Json timers_json(const Figures& step, const Tally& tally);

}  // namespace topple
