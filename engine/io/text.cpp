#include "engine/io/text.h"

#include <algorithm>

#include "engine/error.h"
#include "engine/io/json_reader.h"
#include "engine/io/json_writer.h"

namespace topple {

std::string_view text_of_file(std::string_view bytes) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  const bool has_wide_letter = bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0);
  if (has_wide_letter || bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
    throw InputError("is UTF-16, or is not text; save it as UTF-8");
  return bytes.substr(bytes.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
}

std::string as_utf8(std::string_view text) {
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) return std::string(text);
  return std::string(JsonDocument(json(text).text).root().text());
}

std::string_view shortened(std::string_view text, std::size_t most_bytes) {
  const auto continues = [&](std::size_t at) { return (static_cast<unsigned char>(text[at]) & 0xC0U) == 0x80; };
  while (most_bytes > 0 && most_bytes < text.size() && continues(most_bytes)) --most_bytes;
  return text.substr(0, most_bytes);
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  for (char& letter : lowered) letter += letter >= 'A' && letter <= 'Z' ? 'a' - 'A' : 0;
  return lowered;
}

}  // namespace topple
