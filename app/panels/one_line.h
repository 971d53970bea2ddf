#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "engine/io/text.h"

namespace topple::app {

/// A user's name for something, cut to fit a row.
inline std::string one_line(std::string_view name) {
  constexpr std::size_t most_bytes = 32;
  const auto* end = std::ranges::find_if(name, [](unsigned char letter) { return letter < ' '; });
  const std::string_view kept = shortened({name.begin(), end}, most_bytes);
  return std::string(kept) + (kept.size() < name.size() ? "..." : "");
}

}  // namespace topple::app
