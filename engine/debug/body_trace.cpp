#include "engine/debug/body_trace.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "engine/collision/contact.h"
#include "engine/debug/keyed_rows.h"
#include "engine/error.h"
#include "engine/io/number.h"
#include "engine/io/suggestion.h"

namespace topple {
namespace {

double parse_value(std::string_view text, const Column& column) {
  if (const auto label = std::ranges::find(column.labels, text); label != column.labels.end()) {
    return static_cast<double>(label - column.labels.begin());
  }
  const std::optional<double> value = number_in<double>(text);
  if (!value) {
    throw InputError(quote(text) + " is not a number" +
                     (column.labels.empty() ? "" : "; " + suggest(text, column.labels)));
  }
  return column.type == CellType::f32 ? static_cast<float>(*value) : *value;
}

bool holds(const TraceCondition& condition, std::span<const Table> tables, int row) {
  const auto table = std::ranges::find(tables, condition.table, &Table::name);
  if (table == tables.end()) return false;
  const double value = table->column(condition.column).number(table->read(row, 1)[0]);
  if (condition.relation == '=') return value == condition.value;
  return condition.relation == '<' ? value < condition.value : value > condition.value;
}

std::string changes_in(const Table& table, const Rows& before, const Rows& after) {
  std::vector<std::string> changes;
  for (const Column& column : table.columns) {
    if (column.by_chance || column.bits(before[0]) == column.bits(after[0])) continue;
    changes.push_back(fmt::format("{} {} -> {}", column.name, column.text(before[0]), column.text(after[0])));
  }
  return fmt::to_string(fmt::join(changes, ", "));
}

class BodyTrace {
 public:
  BodyTrace(int body, std::optional<TraceCondition> condition, std::function<void(const std::string&)> print)
      : row_(body + 1), condition_(std::move(condition)), print_(std::move(print)) {}

  void operator()(const AfterLaunch& launch) {
    if (row_ < 1 || row_ >= table_named(launch.tables, "placements").size) return;
    lines_.clear();
    for (const Table& table : launch.tables) {
      if (table.key == RowKey::body) follow(own_, std::string(table.name), table, row_);
    }
    follow_contacts(launch.tables);
    // What changed before the first kernel was an edit or a rewind.
    if (launch.kernel.empty() || (condition_ && !holds(*condition_, launch.tables, row_))) return;
    for (const std::string& line : lines_) print_(launch.moment() + ": " + line);
  }

 private:
  using Records = std::map<std::string, Rows>;

  /// Returns whether the record is new.
  bool follow(Records& records, const std::string& name, const Table& table, int row) {
    Rows now = table.read(row, 1);
    const auto [record, is_new] = records.try_emplace(name, now);
    if (const std::string changes = changes_in(table, record->second, now); !changes.empty()) {
      lines_.push_back(name + ": " + changes);
    }
    record->second = std::move(now);
    return is_new;
  }

  /// By name, so that the lines come in the same order on every back end.
  [[nodiscard]] std::map<std::string, int> find_contacts(const Table& links, const Table& contacts) const {
    const Rows rows = links.read();
    const Column& a = links.column("a");
    const Column& b = links.column("b");
    const Column& state = links.column("state");
    std::map<std::string, int> found;
    for (int row = 0; row < rows.size(); ++row) {
      if (a.number(rows[row]) != row_ && b.number(rows[row]) != row_) continue;
      if (static_cast<LinkState>(state.bits(rows[row])) != LinkState::live) continue;
      const std::uint64_t key = contacts.column("key").bits(contacts.read(row, 1)[0]);
      found.emplace("contact of " + key_name(RowKey::contact, key), row);
    }
    return found;
  }

  void follow_contacts(std::span<const Table> tables) {
    const Table& links = table_named(tables, "contact_links");
    const Table& contacts = table_named(tables, "contacts");
    const std::map<std::string, int> found = find_contacts(links, contacts);
    const auto has_ended = [&](const auto& record) { return !found.contains(record.first); };
    for (const auto& record : contacts_) {
      if (has_ended(record)) lines_.push_back(record.first + " ends");
    }
    std::erase_if(contacts_, has_ended);
    std::erase_if(links_, has_ended);
    for (const auto& [name, row] : found) {
      if (follow(contacts_, name, contacts, row)) lines_.push_back(name + " begins");
      follow(links_, name, links, row);
    }
  }

  int row_;
  std::optional<TraceCondition> condition_;
  std::function<void(const std::string&)> print_;
  Records own_;
  Records contacts_;
  Records links_;
  std::vector<std::string> lines_;
};

}  // namespace

TraceCondition parse_condition(std::string_view text, std::span<const Table> tables) {
  std::string bare(text);
  std::erase(bare, ' ');
  const std::size_t relation = bare.find_first_of("<>=");
  const std::size_t dot = bare.find('.');
  if (relation == std::string::npos || dot > relation) {
    throw InputError(quote(text) + " is not a condition such as \"velocities.linear.y < -2\"");
  }
  const Table& table = table_named(tables, bare.substr(0, dot));
  if (table.key != RowKey::body) throw InputError(fmt::format("{} does not have a row for each body", table.name));
  const Column& column = table.column(bare.substr(dot + 1, relation - dot - 1));
  return {std::string(table.name), column.name, bare[relation], parse_value(bare.substr(relation + 1), column)};
}

LaunchObserver trace_body(int body, std::optional<TraceCondition> condition,
                          std::function<void(const std::string&)> print) {
  return BodyTrace(body, std::move(condition), std::move(print));
}

}  // namespace topple
