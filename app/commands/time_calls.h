#pragma once

#include <functional>
#include "app/commands/trial.h"

namespace topple {

/// A row for work that can be repeated. Up to four calls fill the pools of memory, and up to a hundred are timed: of
/// each, as many as start within a second.
Timing time_calls(std::string name, std::size_t items, double goal_ms, const std::function<void()>& work);

}  // namespace topple
