#include "engine/models/plain/lines.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "engine/error.h"
#include "engine/io/number.h"
#include "engine/io/suggestion.h"
#include "engine/io/text.h"

namespace topple::models {
namespace {

/// Old programs pad a file with zeros, or end it with Ctrl-Z.
constexpr auto is_blank = [](unsigned char byte) { return byte <= ' '; };

/// Takes all that comes before the first byte that `ends`.
std::string_view take_until(std::string_view& text, auto ends) {
  const std::string_view taken(text.begin(), std::ranges::find_if(text, ends));
  text.remove_prefix(taken.size());
  return taken;
}

void skip_blanks(std::string_view& text) {
  take_until(text, [](char byte) { return !is_blank(byte); });
}

}  // namespace

Lines::Lines(std::string_view bytes) : later_(text_of_file(bytes)) {}

bool Lines::advance() {
  for (line_ = {}; line_.empty() && !later_.empty(); ++number_) {
    line_ = take_until(later_, [](char byte) { return byte == '\n' || byte == '\r'; });
    later_.remove_prefix(std::min<std::size_t>(later_.starts_with("\r\n") ? 2 : 1, later_.size()));
    skip_blanks(line_);
  }
  return !line_.empty();
}

std::string_view Lines::word() {
  std::string_view found = take_until(line_, is_blank);
  skip_blanks(line_);
  while (line_.empty() && found.ends_with('\\')) {
    found.remove_suffix(1);
    advance();
    if (!found.empty()) break;
    found = take_until(line_, is_blank);
    skip_blanks(line_);
  }
  return found;
}

std::string_view Lines::rest_of_line() { return trimmed(std::exchange(line_, {})); }

void Lines::fail(std::string_view complaint) const { throw InputError(fmt::format("line {}: {}", number_, complaint)); }

void Lines::copy_coordinate(std::string& to) {
  const std::string_view given = word();
  if (given.empty()) fail("a vertex needs three coordinates");
  if (!copy_number(given, to)) fail(fmt::format("the coordinate {} is not a finite number", quote(given)));
}

std::optional<double> copy_number(std::string_view word, std::string& to) {
  const std::size_t before = to.size();
  if (word.ends_with(',')) word.remove_suffix(1);
  to += ' ';
  if (word.starts_with('-')) to += '-';
  if (word.starts_with('-') || word.starts_with('+')) word.remove_prefix(1);
  if (word.size() > 1 && (word.front() == '.' || word.front() == ',')) to += '0';
  for (const char letter : word) to += letter == ',' ? '.' : letter;
  const std::optional<double> number = number_in<double>(std::string_view(to).substr(before + 1));
  if (number) return number;
  to.resize(before);
  return std::nullopt;
}

}  // namespace topple::models
