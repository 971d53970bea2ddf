#include "app/commands/baseline.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/io/blame.h"
#include "engine/io/csv.h"
#include "engine/io/files.h"
#include "engine/io/number.h"
#include "engine/io/suggestion.h"
#include "engine/io/text.h"

namespace topple {
namespace {

using Fields = std::vector<std::string>;

std::size_t column_of(const Fields& header, std::string_view name) {
  const auto found = std::ranges::find(header, name);
  if (found != header.end()) return found - header.begin();
  throw InputError(fmt::format("row 1 has no column {}; give a file from bench --csv", quote(name)));
}

double parse_amount(std::string_view column, std::string_view text) {
  // A spreadsheet may have saved it with a decimal comma, but 1,200 could as well be twelve hundred.
  std::string digits(text);
  const std::size_t comma = digits.find(',');
  if (comma != std::string::npos && (comma + 4 != digits.size() || digits.starts_with('0'))) digits[comma] = '.';
  if (const auto amount = number_in(digits, 0.0)) return *amount;
  throw InputError(fmt::format("{} must be a number such as 1.25, but is {}", column, quote(text)));
}

std::vector<BaselineRow> parse_baseline(std::string_view text) {
  const std::vector<Fields> table = parse_csv(text);
  if (table.empty()) throw InputError("is empty");
  Fields header = table.front();
  std::ranges::transform(header, header.begin(), lower_case);
  const std::size_t scene = column_of(header, "scene");
  const std::size_t substeps = column_of(header, "substeps");
  const std::size_t steps = column_of(header, "steps");
  const std::size_t hash = column_of(header, "hash");
  const std::size_t mean_ms = column_of(header, "mean_ms");
  const std::size_t noise_ms = std::ranges::find(header, "noise_ms") - header.begin();
  std::vector<BaselineRow> rows;
  for (std::size_t i = 1; i < table.size(); ++i) {
    const Fields& row = table[i];
    blaming(fmt::format("row {}", i + 1), [&] {
      if (row.size() != header.size())
        throw InputError(fmt::format("has {} fields, not {}", row.size(), header.size()));
      rows.push_back({row[scene], row[substeps], parse_amount("steps", row[steps]), row[hash],
                      parse_amount("mean_ms", row[mean_ms]),
                      noise_ms < row.size() ? parse_amount("noise_ms", row[noise_ms]) : 0});
    });
  }
  return rows;
}

}  // namespace

std::vector<BaselineRow> read_baseline(const std::filesystem::path& path) {
  const std::string text = read_file(path, 10);
  return blaming(path.string(), [&] { return parse_baseline(text); });
}

std::string compare(const BaselineRow& now, const std::vector<BaselineRow>& baseline) {
  const auto before = std::ranges::find_if(baseline, [&](const BaselineRow& row) {
    // As fields, because writing a name that looks like a formula changes it.
    return csv_field(row.scene) == csv_field(now.scene) && row.substeps == now.substeps && row.steps == now.steps;
  });
  if (before == baseline.end()) return "no such row before";
  const double speed_up = now.mean_ms > 0 ? before->mean_ms / now.mean_ms : 1;
  const double noise = now.mean_ms > 0 ? std::hypot(before->noise_ms, speed_up * now.noise_ms) / now.mean_ms : 0;
  return fmt::format("{:.2f}±{:.2f}x as fast, {} hash", speed_up, noise,
                     before->hash == now.hash ? "same" : "different");
}

}  // namespace topple
