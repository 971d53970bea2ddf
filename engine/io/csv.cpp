#include "engine/io/csv.h"

#include <algorithm>
#include <array>

#include "engine/error.h"
#include "engine/io/text.h"

namespace topple {
namespace {

bool starts_formula(std::string_view text) {
  constexpr auto signs = std::to_array<std::string_view>({"=", "+", "-", "@", "＝", "＋", "－", "＠"});
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n\""), text.size()));
  return std::ranges::any_of(signs, [&](std::string_view sign) { return text.starts_with(sign); });
}

}  // namespace

std::string csv_field(std::string_view text) {
  if (text.empty()) return {};
  const std::string valid = as_utf8(text);
  std::string field = "\"";
  // A spreadsheet that expects semicolons or tabs overlooks the quotes, and so starts a cell after each of these.
  constexpr std::string_view cell_ends = ";\t\r\n";
  for (std::string_view rest = valid; !rest.empty(); rest.remove_prefix(1)) {
    const bool starts_cell = field.size() == 1 || cell_ends.find(field.back()) != std::string_view::npos;
    if (starts_cell && starts_formula(rest)) field += '\'';
    field.append(rest.front() == '"' ? 2 : 1, rest.front());
  }
  return field + '"';
}

std::vector<std::vector<std::string>> parse_csv(std::string_view text) {
  text = text_of_file(text);
  const std::size_t first_separator = text.find_first_of(",;\t");
  const char separator = first_separator == std::string_view::npos ? ',' : text[first_separator];
  std::vector<std::vector<std::string>> rows{{""}};
  bool quoted = false;
  char previous = 0;
  for (const char c : text) {
    if (c == '"') {
      if (!quoted && previous == '"') rows.back().back() += c;
      quoted = !quoted;
    } else if (!quoted && c == separator) {
      rows.back().emplace_back();
    } else if (!quoted && (c == '\n' || c == '\r')) {
      rows.push_back({""});
    } else {
      rows.back().back() += c;
    }
    previous = c;
  }
  for (std::vector<std::string>& row : rows) {
    for (std::string& field : row) field = std::string(trimmed(field));
  }
  std::erase_if(rows, [](const auto& row) { return std::ranges::all_of(row, &std::string::empty); });
  if (quoted) throw InputError("row " + std::to_string(rows.size()) + " has a quote that is never closed");
  return rows;
}

}  // namespace topple
