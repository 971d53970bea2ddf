// A record's columns come from a function `list(ColumnList&, const Record&)` in its own namespace.
#pragma once

#include <string>
#include <type_traits>
#include "engine/math/bounds.h"
#include "engine/math/rotation.h"
#include "engine/world/tables.h"

namespace topple {

/// Gathers the columns of one record from the addresses of its fields.
class ColumnList {
 public:
  template <class Record>
  static std::vector<Column> of() {
    const Record record{};
    ColumnList columns(&record);
    columns("", record);
    return std::move(columns.columns_);
  }

  template <class T>
  ColumnList& operator()(std::string_view name, const T& field) {
    const std::size_t outer = enter(name);
    if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
      add(&field, type_of<T>());
    } else if constexpr (requires { field.size(); }) {
      for (std::size_t i = 0; i < field.size(); ++i) (*this)('[' + std::to_string(i) + ']', field[i]);
    } else {
      list(*this, field);
    }
    path_.resize(outer);
    return *this;
  }

  // These qualify the last column.
  ColumnList& into(std::string_view table, int lowest = 0) {
    columns_.back().into = table;
    columns_.back().lowest = lowest;
    return *this;
  }
  ColumnList& by_chance() {
    columns_.back().by_chance = true;
    return *this;
  }
  ColumnList& labelled(std::span<const std::string_view> labels) {
    columns_.back().labels = labels;
    return *this;
  }

 private:
  explicit ColumnList(const void* record) : record_(static_cast<const std::byte*>(record)) {}

  template <class T>
  static constexpr CellType type_of() {
    if (std::is_floating_point_v<T>) return sizeof(T) == 4 ? CellType::f32 : CellType::f64;
    if (sizeof(T) < 4) return sizeof(T) == 1 ? CellType::u8 : CellType::u16;
    if (sizeof(T) == 4) return std::is_signed_v<T> ? CellType::i32 : CellType::u32;
    return std::is_signed_v<T> ? CellType::i64 : CellType::u64;
  }

  [[gnu::noinline]] std::size_t enter(std::string_view name) {
    const std::size_t outer = path_.size();
    if (outer > 0 && !name.starts_with('[')) path_ += '.';
    path_ += name;
    return outer;
  }
  [[gnu::noinline]] void add(const void* field, CellType type) {
    const auto offset = static_cast<int>(static_cast<const std::byte*>(field) - record_);
    columns_.push_back({path_.empty() ? "value" : path_, type, offset});
  }

  const std::byte* record_;
  std::string path_;
  std::vector<Column> columns_;
};

template <class T>
void list(ColumnList& f, const Vector3<T>& r) {
  f("x", r.x)("y", r.y)("z", r.z);
}
inline void list(ColumnList& f, const Quat& r) { f("x", r.v.x)("y", r.v.y)("z", r.v.z)("w", r.w); }
inline void list(ColumnList& f, const Pose& r) { f("position", r.position)("rotation", r.rotation); }
inline void list(ColumnList& f, const Aabb& r) { f("low", r.low)("high", r.high); }

}  // namespace topple
