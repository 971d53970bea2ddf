// Finds where two worlds that should have the same bits first part ways.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "engine/simulation.h"

namespace topple {

struct Difference {
  std::string moment;   ///< `step 12, kernel "store forces"`
  std::string element;  ///< `contacts[5].forces.load (colliders 3 and 7)`, with the row that it has in the first world
  std::string first;    ///< its value in each world
  std::string second;
};

/// Takes one step of each, and compares their buffers, scratch too, after every kernel.
std::optional<Difference> compare_next_step(Simulation& first, Simulation& second);

/// Takes steps as usual, and compares all that lasts after each. A step that ends in a difference is taken again,
/// kernel by kernel. `progress` is told the number of steps done.
std::optional<Difference> find_difference(Simulation& first, Simulation& second, int steps,
                                          const std::function<void(int)>& progress = {});

}  // namespace topple
