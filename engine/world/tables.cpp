#include "engine/world/tables.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "engine/compute/buffer.h"
#include "engine/error.h"
#include "engine/io/suggestion.h"

namespace topple {
namespace {

template <class Use>
auto with_cell(const Column& column, const std::byte* row, const Use& use) {
  const auto as = [&](auto value) {
    std::memcpy(&value, row + column.offset, sizeof(value));
    return use(value);
  };
  switch (column.type) {
    case CellType::u8:
      return as(std::uint8_t{});
    case CellType::u16:
      return as(std::uint16_t{});
    case CellType::i32:
      return as(std::int32_t{});
    case CellType::u32:
      return as(std::uint32_t{});
    case CellType::i64:
      return as(std::int64_t{});
    case CellType::u64:
      return as(std::uint64_t{});
    case CellType::f32:
      return as(float{});
    default:
      return as(double{});
  }
}

template <class Items>
const auto& find_named(const Items& items, std::string_view name, std::string_view complaint) {
  const auto found = std::ranges::find_if(items, [&](const auto& item) { return item.name == name; });
  if (found != items.end()) return *found;
  std::vector<std::string_view> names;
  for (const auto& item : items) names.emplace_back(item.name);
  throw InputError(fmt::format("{} {}; {}", complaint, quote(name), suggest(name, names)));
}

constexpr int widest_tile_read_whole = 32;

/// For a table that is one wide tile.
Rows read_by_column(const Table& table, int first, int count) {
  Rows rows(count, table.row_bytes);
  std::vector<float> cells(count);
  for (std::size_t field = 0; field < table.row_bytes / sizeof(float); ++field) {
    const float* column = static_cast<const float*>(table.data) + field * table.tile_width;
    table.memory->copy(cells.data(), column + first, count * sizeof(float));
    for (int row = 0; row < count; ++row) std::memcpy(rows[row] + field * sizeof(float), &cells[row], sizeof(float));
  }
  return rows;
}

}  // namespace

double Column::number(const std::byte* row) const {
  return with_cell(*this, row, [](auto value) { return static_cast<double>(value); });
}

std::uint64_t Column::bits(const std::byte* row) const {
  return with_cell(*this, row, []<class T>(T value) {
    if constexpr (std::is_floating_point_v<T>) {
      return std::isnan(value) ? ~std::uint64_t{0} : std::bit_cast<std::uint64_t>(value + 0.0);
    } else {
      return static_cast<std::uint64_t>(value);
    }
  });
}

std::string Column::text(const std::byte* row) const {
  if (bits(row) < labels.size()) return std::string(labels[bits(row)]);
  if (type == CellType::u32 || type == CellType::u64) return fmt::format("{:#x}", bits(row));
  return with_cell(*this, row, [](auto value) { return fmt::to_string(value); });
}

Rows Table::read(int first, int count) const {
  if (first < 0 || count < 0 || count > capacity - first) {
    throw std::out_of_range(fmt::format("{} has no {} rows from row {}", name, count, first));
  }
  if (count == 0) return {0, row_bytes};
  if (tile_width > widest_tile_read_whole) return read_by_column(*this, first, count);
  const int skipped = first % tile_width;
  Rows stored((skipped + count + tile_width - 1) / tile_width * tile_width, row_bytes);
  const std::size_t stride = row_bytes;
  memory->copy(stored[0], static_cast<const std::byte*>(data) + (first - skipped) * stride, stored.size() * stride);
  if (tile_width == 1) return stored;

  Rows rows(count, row_bytes);
  for (int row = 0; row < count; ++row) {
    const int lane = (skipped + row) % tile_width;
    const std::byte* tile = stored[skipped + row - lane];
    for (std::size_t at = 0; at < stride; at += sizeof(float)) {
      std::memcpy(rows[row] + at, tile + at * tile_width + lane * sizeof(float), sizeof(float));
    }
  }
  return rows;
}

const Column& Table::column(std::string_view column_name) const {
  return find_named(columns, column_name, fmt::format("{} has no column", name));
}

const Table& table_named(std::span<const Table> tables, std::string_view name) {
  return find_named(tables, name, "there is no buffer");
}

}  // namespace topple
