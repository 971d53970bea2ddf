// Names the buffers of fields and charged particles.
#include "engine/fields/field_store.h"
#include "engine/fields/forms.h"
#include "engine/world/catalogue.h"

namespace topple {
namespace {

/// In the order of LineColumn.
struct LineRow {
  Wide<float> place;
  Wide<float> velocity;
  float mirroring;
  float entry;
  float ratio;
  Wide<float> escape;
};
static_assert(sizeof(LineRow) == sizeof(float) * static_cast<int>(LineColumn::count));
static_assert(sizeof(Flight<float>) == sizeof(float) * static_cast<int>(ChargeColumn::count));

void list(ColumnList& f, const LineRow& r) {
  f("place", r.place)("velocity", r.velocity)("mirroring", r.mirroring)("entry", r.entry)("ratio", r.ratio);
  f("escape", r.escape);
}

}  // namespace

// Outside the unnamed namespace, so that the lookup by argument finds them.
static void list(ColumnList& f, const Wide<float>& r) { f("most", r.most)("rest", r.rest); }

static void list(ColumnList& f, const Flight<float>& r) {
  f("position", r.position)("velocity", r.velocity)("ratio", r.ratio);
}

static void list(ColumnList& f, const FieldRecord& r) {
  f("model", r.model).labelled(field_types())("parameters", r.parameters)("position", r.position);
  f("region", r.region)("size", r.size)("rotation", r.rotation)("frequency", r.frequency)("phase_deg", r.phase_deg);
}

std::vector<Table> FieldStore::tables() const {
  Catalogue tables(memory_);
  if (electromagnetic_.size() > 0) tables.add("electromagnetic_fields", electromagnetic_.span());
  if (forces_.size() > 0) tables.add("force_fields", forces_.span());
  if (const ChargeView view = charges->view(); view.count > 0)
    tables.add_columns<Flight<float>>("test_charges", view.columns.values, view.count);
  if (line) tables.add_columns<LineRow>("line_particles", line->view().columns.values, line->view().count);
  return tables.take();
}

}  // namespace topple
