#pragma once

#include <stdexcept>

namespace topple {

/// The user's input is at fault. The message is one line that names the place, the cause and the way out.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace topple
