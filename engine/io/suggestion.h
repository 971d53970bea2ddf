// Wording for mistakes in names.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace topple {

/// The text in quotes, shortened and with control characters escaped, so that a message stays one readable line.
std::string quote(std::string_view text);

/// "did you mean ...?" where one of `known` is close to `word`; otherwise the first of the choices.
std::string suggest(std::string_view word, std::span<const std::string_view> known);

}  // namespace topple
