// Pairs, contacts and solver rows are stored in an order that depends on atomics and on the back end. Their keys do
// not.
#pragma once

#include <compare>

#include "engine/world/tables.h"

namespace topple {

struct KeyedRow {
  std::uint64_t key = 0;
  int row = 0;
  auto operator<=>(const KeyedRow&) const = default;
};

/// The rows of one of `tables` that are in use, in the order of their keys.
std::vector<KeyedRow> keyed_rows(const Table& table, std::span<const Table> tables);

/// "velocities[5].linear.y (body 4)"
std::string cell_name(const Table& table, int row, const Column& column);
/// "colliders 3 and 7", for the key of a pair, a contact or a solver row; otherwise empty.
std::string key_name(RowKey kind, std::uint64_t key);

}  // namespace topple
