// Runs a parser that cannot be trusted with a damaged file where it can do no harm.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace topple {

struct Allowance {
  int processor_seconds = 0;
  std::size_t bytes = 0;  ///< beyond what this process holds already
};

/// Runs `work` in a copy of this process, and returns its result. `work` must start no threads and wait for none.
/// Throws InputError if it throws, crashes or passes its allowance.
std::string run_isolated(const std::function<std::string()>& work, Allowance allowance);

}  // namespace topple
