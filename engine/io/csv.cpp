#include "engine/io/csv.h"

#include <algorithm>
#include <utility>

#include "engine/error.h"

namespace topple {

std::string csv_field(std::string_view text) {
  if (text.empty()) return {};
  std::string field = "\"";
  const std::size_t formula = text.find_first_of("=+-@");
  if (formula != std::string_view::npos && formula == text.find_first_not_of(" \t\r\n")) field += '\'';
  for (const char c : text) field.append(c == '"' ? 2 : 1, c);
  return field + '"';
}

std::vector<std::vector<std::string>> parse_csv(std::string_view text) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  std::vector<std::vector<std::string>> rows{{""}};
  bool quoted = false;
  char previous = 0;
  for (const char c : text) {
    if (c == '"') {
      if (!quoted && previous == '"') rows.back().back() += c;
      quoted = !quoted;
    } else if (!quoted && c == ',') {
      rows.back().emplace_back();
    } else if (!quoted && (c == '\n' || c == '\r')) {
      rows.push_back({""});
    } else {
      rows.back().back() += c;
    }
    previous = c;
  }
  std::erase_if(rows, [](const auto& row) { return std::ranges::all_of(row, &std::string::empty); });
  if (quoted) throw InputError("row " + std::to_string(rows.size()) + " has a quote that is never closed");
  return rows;
}

}  // namespace topple
