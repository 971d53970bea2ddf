#pragma once

#include <string>

namespace topple {

/// Writes "topple: " and the message to standard error, with no control character that a file's name or contents may
/// have put in it. A closed or full stream is no failure, since the work matters more than the word of it.
void tell(std::string message);

}  // namespace topple
