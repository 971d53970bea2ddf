#pragma once

#include <charconv>
#include <limits>
#include <optional>
#include <string_view>

namespace topple {

/// The number that the whole text spells, if it is from `least` to `most`. So it is never NaN or infinite.
template <class Number>
std::optional<Number> number_in(std::string_view text, Number least = std::numeric_limits<Number>::lowest(),
                                Number most = std::numeric_limits<Number>::max()) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const bool is_whole = error == std::errc{} && end == text.data() + text.size();
  return is_whole && number >= least && number <= most ? std::optional(number) : std::nullopt;
}

}  // namespace topple
