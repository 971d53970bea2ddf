#include "engine/debug/keyed_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "engine/collision/contact.h"

namespace topple {
namespace {

using Keys = std::vector<std::optional<std::uint64_t>>;

/// After an edit, a contact that has ended can stand beside its successor.
constexpr std::uint64_t ended_bit = std::uint64_t{1} << 63;

std::vector<std::uint64_t> read_column(const Table& table, std::string_view name) {
  const Column& column = table.column(name);
  const Rows rows = table.read();
  std::vector<std::uint64_t> values(rows.size());
  for (int row = 0; row < rows.size(); ++row) values[row] = column.bits(rows[row]);
  return values;
}

Keys contact_keys(std::span<const Table> tables) {
  const std::vector<std::uint64_t> keys = read_column(table_named(tables, "contacts"), "key");
  const std::vector<std::uint64_t> states = read_column(table_named(tables, "contact_links"), "state");
  Keys found(keys.size());
  for (std::size_t row = 0; row < keys.size(); ++row) {
    const auto state = static_cast<LinkState>(states[row]);
    if (state != LinkState::unused) found[row] = keys[row] | (state == LinkState::ended ? ended_bit : 0);
  }
  return found;
}

/// Laid out as Contact::key is.
Keys pair_keys(const Table& table) {
  const std::vector<std::uint64_t> a = read_column(table, "a");
  const std::vector<std::uint64_t> b = read_column(table, "b");
  Keys keys;
  for (std::size_t row = 0; row < a.size(); ++row) keys.emplace_back((a[row] & 0x3FFFFFF) << 24 | b[row]);
  return keys;
}

Keys solver_row_keys(std::span<const Table> tables) {
  const Keys contacts = contact_keys(tables);
  Keys keys;
  for (const std::uint64_t contact : read_column(table_named(tables, "row_contacts"), "value")) {
    keys.push_back(contact < contacts.size() ? contacts[contact] : std::nullopt);
  }
  return keys;
}

Keys keys_of(const Table& table, std::span<const Table> tables) {
  if (table.key == RowKey::pair) return pair_keys(table);
  if (table.key == RowKey::contact) return contact_keys(tables);
  if (table.key == RowKey::solver_row) return solver_row_keys(tables);
  Keys keys;
  for (int row = 0; row < table.size; ++row) keys.emplace_back(row);
  return keys;
}

}  // namespace

std::vector<KeyedRow> keyed_rows(const Table& table, std::span<const Table> tables) {
  const Keys keys = keys_of(table, tables);
  std::vector<KeyedRow> rows;
  for (int row = 0; row < std::ssize(keys); ++row) {
    if (keys[row]) rows.push_back({*keys[row], row});
  }
  std::ranges::sort(rows);
  return rows;
}

std::string cell_name(const Table& table, int row, const Column& column) {
  std::string name = fmt::format("{}[{}]", table.name, row);
  if (table.columns.size() > 1) name += (column.name.starts_with('[') ? "" : ".") + column.name;
  if (table.key == RowKey::body) name += row == 0 ? " (the ground)" : fmt::format(" (body {})", row - 1);
  return name;
}

std::string key_name(RowKey kind, std::uint64_t key) {
  if (kind != RowKey::pair && kind != RowKey::contact && kind != RowKey::solver_row) return {};
  const int a = static_cast<int>(static_cast<std::uint32_t>(key >> 24) << 6) >> 6;
  const std::uint64_t b = key & 0xFFFFFF;
  if (a == ground_collider) return fmt::format("the ground and collider {}", b);
  return a < 0 ? fmt::format("triangle {} and collider {}", ~a, b) : fmt::format("colliders {} and {}", a, b);
}

}  // namespace topple
