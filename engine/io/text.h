// Text from outside: a file's contents, and the names in it.
#pragma once

#include <string>
#include <string_view>

namespace topple {

/// A text file's contents without their byte-order mark. Throws InputError for UTF-16 and UTF-32.
std::string_view text_of_file(std::string_view bytes);

/// Bytes that are not UTF-8 become the replacement character.
std::string as_utf8(std::string_view text);

/// As many whole characters of UTF-8 as fit.
std::string_view shortened(std::string_view text, std::size_t most_bytes);

std::string_view trimmed(std::string_view text);
/// Of ASCII alone, whatever the locale.
std::string lower_case(std::string_view text);

}  // namespace topple
