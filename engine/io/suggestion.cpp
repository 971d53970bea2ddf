#include "engine/io/suggestion.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>
#include <vector>

namespace topple {
namespace {

constexpr std::size_t longest_quoted = 60;
constexpr std::size_t most_listed = 40;

bool same_letter(unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); }

/// Levenshtein's distance, ignoring letter case.
std::size_t edits_between(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < b.size(); ++j) {
      const std::size_t replaced = diagonal + (same_letter(letter, b[j]) ? 0 : 1);
      diagonal = std::exchange(row[j + 1], std::min({replaced, row[j] + 1, row[j + 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::string quote(std::string_view text) { return fmt::format("{:?}", fmt::format("{:.{}}", text, longest_quoted)); }

std::string suggest(std::string_view word, std::span<const std::string_view> known) {
  if (known.empty()) return "there are none";
  word = word.substr(0, longest_quoted);
  const auto share_changed = [&](std::string_view name) {
    name = name.substr(0, longest_quoted);
    return static_cast<double>(edits_between(word, name)) / static_cast<double>(std::max(word.size(), name.size()));
  };
  const std::string_view nearest = std::ranges::min(known, {}, share_changed);
  if (share_changed(nearest) <= 0.5) return fmt::format("did you mean {}?", quote(nearest));
  std::vector<std::string> listed;
  for (const std::string_view name : known.first(std::min(known.size(), most_listed))) listed.push_back(quote(name));
  return fmt::format("the choices are {}{}", fmt::join(listed, ", "), known.size() > most_listed ? ", ..." : "");
}

}  // namespace topple
