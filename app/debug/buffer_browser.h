#pragma once

#include <optional>
#include <string>

#include "engine/world/instruments.h"

namespace topple::app {

/// One of the back end's buffers as a table. Only the rows in view are read.
class BufferBrowser {
 public:
  void show(Instruments& instruments);
  void go_to_body(int body);
  void go_to_contacts(int body);

 private:
  void choose_table(std::span<const Table> tables);
  void show_rows(const Table& table, const std::optional<std::vector<int>>& only);
  void show_row(const Table& table, int row, const std::byte* cells);
  void go_to(std::string_view table, int row);

  std::string table_ = "placements";
  RowKey key_ = RowKey::body;
  std::optional<int> contacts_of_;
  int marked_row_ = -1;
  bool must_scroll_ = false;
};

}  // namespace topple::app
