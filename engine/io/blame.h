#pragma once

#include <string>
#include <string_view>

#include "engine/error.h"

namespace topple {

/// Runs `work`, and puts `place` before the message of any InputError that it throws.
template <class Work>
auto blaming(std::string_view place, Work work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw InputError(std::string(place) + ": " + error.what());
  }
}

}  // namespace topple
