// `topple bench editor`: how long a user waits for each action.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/simulation.h"

namespace topple::app {

struct ActionTime {
  std::string_view action;
  std::size_t bodies = 0;
  double mean_ms = 0;
  double slowest_ms = 0;
  double goal_ms = 0;  ///< for the slowest try, with 100,000 bodies on a fast GPU; 0 for none
};

/// The scene that `editor` or `editor:N` stands for; none for any other source.
std::optional<std::string> editor_bench_scene(std::string_view source);

/// Times each action at the start and in a run of 60 s with sleep off, until the poses that show it are ready to draw.
std::vector<ActionTime> time_editor(Backend& backend, const std::string& scene);

}  // namespace topple::app
