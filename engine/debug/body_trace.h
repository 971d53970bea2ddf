// Says what each kernel changes in one body and in its contacts.
#pragma once

#include <optional>

#include "engine/world/instruments.h"

namespace topple {

/// On one of the body's own cells.
struct TraceCondition {
  std::string table;
  std::string column;
  char relation = '>';  ///< <, > or =
  double value = 0;
};

/// Reads "velocities.linear.y < -2" or "activities.life = asleep". Throws InputError.
TraceCondition parse_condition(std::string_view text, std::span<const Table> tables);

/// Gives `print` a line for each record that a kernel changes, if the condition holds after that kernel.
/// A body that the world does not have is not traced.
LaunchObserver trace_body(int body, std::optional<TraceCondition> condition,
                          std::function<void(const std::string&)> print);

}  // namespace topple
