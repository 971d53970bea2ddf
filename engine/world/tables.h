// The back end's buffers as typed tables, which the host reads a few rows at a time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace topple {

class Memory;

enum class CellType : std::uint8_t { u8, u16, i32, u32, i64, u64, f32, f64 };

struct Column {
  std::string name;  ///< as in the source: "linear.y", "points[2].separation"
  CellType type = CellType::i32;
  int offset = 0;
  /// For an index: the table that it points into, and the least value that means something.
  std::string_view into;
  int lowest = 0;
  bool by_chance = false;                    ///< it depends on the order in which threads ran
  std::span<const std::string_view> labels;  ///< of an enumeration's values

  [[nodiscard]] bool is_real() const { return type == CellType::f32 || type == CellType::f64; }
  [[nodiscard]] double number(const std::byte* row) const;
  /// The same for the same value: -0 counts as 0, and every NaN as one.
  [[nodiscard]] std::uint64_t bits(const std::byte* row) const;
  /// With all the digits that tell it from its neighbours.
  [[nodiscard]] std::string text(const std::byte* row) const;
};

/// What names a row, wherever it is stored.
enum class RowKey : std::uint8_t {
  none,  ///< the whole table depends on the order of threads or on the back end
  index,
  body,     ///< the scene's body i is in row i + 1
  pair,     ///< its columns a and b
  contact,  ///< Contact::key
  solver_row,
};

class Rows {
 public:
  Rows(int count, int row_bytes) : row_bytes_(row_bytes), bytes_(static_cast<std::size_t>(count) * row_bytes) {}

  [[nodiscard]] int size() const { return static_cast<int>(bytes_.size() / row_bytes_); }
  [[nodiscard]] const std::byte* operator[](int row) const { return bytes_.data() + row * row_bytes_; }
  [[nodiscard]] std::byte* operator[](int row) { return bytes_.data() + row * row_bytes_; }
  bool operator==(const Rows&) const = default;

 private:
  std::size_t row_bytes_;
  std::vector<std::byte> bytes_;
};

struct Table {
  std::string_view name;
  std::vector<Column> columns;
  RowKey key = RowKey::none;
  int size = 0;  ///< the rows in use
  int capacity = 0;
  int row_bytes = 0;
  int tile_width = 1;  ///< above 1, so many rows are stored field by field
  /// For scratch: the kernel before which it holds what an earlier step left.
  std::string_view filled_by;
  Memory* memory = nullptr;
  void* data = nullptr;  ///< on the back end

  [[nodiscard]] std::size_t bytes() const { return static_cast<std::size_t>(capacity) * row_bytes; }
  /// Copies these rows and no others. Throws std::out_of_range.
  [[nodiscard]] Rows read(int first, int count) const;
  [[nodiscard]] Rows read() const { return read(0, size); }
  /// Throws InputError, with the nearest name.
  [[nodiscard]] const Column& column(std::string_view column_name) const;
};

/// Throws InputError, with the nearest name.
const Table& table_named(std::span<const Table> tables, std::string_view name);

}  // namespace topple
