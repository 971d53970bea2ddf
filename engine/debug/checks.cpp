#include "engine/debug/checks.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "engine/debug/keyed_rows.h"

namespace topple {
namespace {

/// The values that a column may hold.
struct Rule {
  const Column* column = nullptr;
  double lowest = std::numeric_limits<double>::lowest();
  double highest = std::numeric_limits<double>::max();
};

std::vector<Rule> rules_for(const Table& table, std::span<const Table> tables) {
  std::vector<Rule> rules;
  for (const Column& column : table.columns) {
    if (column.is_real()) rules.push_back({&column});
    if (!column.into.empty())
      rules.push_back({&column, 1.0 * column.lowest, table_named(tables, column.into).capacity - 1.0});
  }
  return rules;
}

std::string complaint_of(const Rule& rule) {
  if (rule.column->is_real()) return "is not finite";
  return fmt::format("is outside {}, which has {} elements", rule.column->into, rule.highest + 1);
}

}  // namespace

void check_launch(const AfterLaunch& launch) {
  for (const Table& table : launch.tables) {
    const std::vector<Rule> rules = rules_for(table, launch.tables);
    if (rules.empty()) continue;
    const Rows rows = table.read();
    for (int row = 0; row < rows.size(); ++row) {
      for (const Rule& rule : rules) {
        const double value = rule.column->number(rows[row]);
        if (value >= rule.lowest && value <= rule.highest) continue;
        throw std::runtime_error(fmt::format("{}: {} = {} {}", launch.moment(), cell_name(table, row, *rule.column),
                                             rule.column->text(rows[row]), complaint_of(rule)));
      }
    }
  }
}

}  // namespace topple
