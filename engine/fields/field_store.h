// All that a world holds of fields and charged particles. Nothing here launches a kernel.
#pragma once

#include <memory>

#include "engine/fields/charge_store.h"
#include "engine/fields/field_clock.h"
#include "engine/fields/line_store.h"
#include "engine/world/tables.h"
#include "engine/world/world_store.h"

namespace topple {

class FieldStore {
 public:
  explicit FieldStore(Memory& memory);

  void set_fields(const std::vector<Field>& fields);
  [[nodiscard]] FieldSet electromagnetic() const { return {electromagnetic_.span(), &clock()->start}; }
  [[nodiscard]] FieldSet forces() const { return {forces_.span(), &clock()->start}; }
  [[nodiscard]] bool has_fields() const { return !fields_.empty(); }
  [[nodiscard]] bool oscillates() const;

  /// In the back end's memory.
  [[nodiscard]] FieldClock* clock() const { return clock_.data(); }
  [[nodiscard]] FieldClock read_clock() const { return clock_.read(0); }
  /// An edit may have been the way out.
  void forget_trouble();
  [[nodiscard]] std::string trouble(float dt) const;

  [[nodiscard]] std::vector<Table> tables() const;
  [[nodiscard]] SavedMedium save() const;
  void restore(const SavedMedium& saved);

  std::unique_ptr<ChargeStore> charges;  ///< never null
  std::unique_ptr<LineStore> line;

 private:
  Memory& memory_;
  std::vector<Field> fields_;
  Buffer<FieldRecord> electromagnetic_{memory_};
  Buffer<FieldRecord> forces_{memory_};
  Buffer<FieldClock> clock_{memory_, 1};
};

}  // namespace topple
