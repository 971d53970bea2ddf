// Gathers buffers as named tables.
#pragma once

#include <algorithm>
#include <limits>
#include "engine/compute/tiles.h"
#include "engine/world/column_list.h"

namespace topple {

/// What is said of a table besides its name.
struct TableNotes {
  RowKey key = RowKey::none;
  std::string_view filled_by;
  int used = std::numeric_limits<int>::max();
  std::string_view into;  ///< for a table of indices
  int lowest = 0;
};

class Catalogue {
 public:
  /// `lanes` is the executor's, for tiles.
  explicit Catalogue(Memory& memory, int lanes = 1) : memory_(memory), lanes_(lanes) {}

  template <class T>
  void add(std::string_view name, Span<T> span, const TableNotes& notes = {}) {
    static const std::vector<Column> columns = ColumnList::of<std::remove_const_t<T>>();
    add_table(name, columns, span.data, span.size, sizeof(T), notes);
  }

  template <template <class> class Record>
  void add(std::string_view name, Tiles<Record> tiles, const TableNotes& notes) {
    constexpr int records = TileBlock<Record>::records;
    add(name, Span<Record<float>>{reinterpret_cast<Record<float>*>(tiles.blocks.data), tiles.blocks.size * records},
        notes);
    tables_.back().tile_width = lanes_ > 1 ? lanes_ : records;
  }

  /// Of records that are stored as whole columns of floats, one after the other.
  template <class Record>
  void add_columns(std::string_view name, Span<float> values, int used) {
    const int rows = values.size / static_cast<int>(sizeof(Record) / sizeof(float));
    add(name, Span<Record>{reinterpret_cast<Record*>(values.data), rows}, {.used = used});
    tables_.back().tile_width = std::max(rows, 1);
  }

  std::vector<Table> take() { return std::move(tables_); }

 private:
  [[gnu::noinline]] void add_table(std::string_view name, const std::vector<Column>& columns, const void* data,
                                   int capacity, int row_bytes, const TableNotes& notes) {
    tables_.push_back({name, columns, notes.key, std::min(notes.used, capacity), capacity, row_bytes, 1,
                       notes.filled_by, &memory_, const_cast<void*>(data)});
    if (notes.into.empty()) return;
    tables_.back().columns.front().into = notes.into;
    tables_.back().columns.front().lowest = notes.lowest;
  }

  Memory& memory_;
  int lanes_;
  std::vector<Table> tables_;
};

}  // namespace topple
