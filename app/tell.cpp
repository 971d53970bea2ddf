#include "app/tell.h"

#include <algorithm>
#include <cstdio>

namespace topple {

void tell(std::string message) {
  std::ranges::replace(message, '\n', ' ');
  std::ranges::replace_if(message, [](unsigned char c) { return c < ' '; }, '?');
  static_cast<void>(std::fputs(("topple: " + message + '\n').c_str(), stderr));
}

}  // namespace topple
