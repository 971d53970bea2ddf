#pragma once

#include <string>

#include "engine/error.h"

namespace topple {

/// The message of the InputError that `work` throws.
template <class Work>
std::string refusal_of(Work work) {
  try {
    static_cast<void>(work());
  } catch (const InputError& error) {
    return error.what();
  }
  return "(accepted)";
}

}  // namespace topple
