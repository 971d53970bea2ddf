#include "engine/particles/particle_tables.h"

#include "engine/world/catalogue.h"

namespace topple::particle {

constexpr auto role_names = std::to_array<std::string_view>({"still", "moving", "speck"});

// Outside an unnamed namespace, so that the lookup by argument finds them.
static void list(ColumnList& f, const Spot<float>& r) { f("position", r.position)("size", r.size); }
static void list(ColumnList& f, const Flow<float>& r) { f("velocity", r.velocity)("pressure", r.pressure); }
static void list(ColumnList& f, const Quartet& r) { f("members", r.members); }
static void list(ColumnList& f, const GrainContact& r) { f("bits", r.bits); }
static void list(ColumnList& f, const Surroundings& r) { f("walls", r.walls)("top_speed", r.top_speed); }

static void list(ColumnList& f, const Wall& r) {
  f("normal", r.normal)("offset", r.offset)("body", r.body).into("placements");
  f("friction", r.friction)("share", r.share);
}

static void list(ColumnList& f, const StandIn& r) {
  f("position", r.position)("rotation", r.rotation)("velocity", r.velocity)("spin", r.spin);
  f("inverse_mass", r.inverse_mass)("role", r.role).labelled(role_names);
}

static void list(ColumnList& f, const GridState& r) {
  f("count", r.count)("stride_z", r.stride_z)("stride_y", r.stride_y)("extent", r.extent);
}

std::vector<Table> tables_of(Memory& memory, const ParticleView& view, int slots) {
  const TableNotes each{.used = slots};
  Catalogue tables(memory);
  tables.add("particle_spots", view.home.spots, each);
  tables.add("particle_flows", view.home.flows, each);
  tables.add("particle_ids", view.ids, each);
  if (view.water) {
    tables.add("water_densities", view.densities, each);
    tables.add("water_quartet_counts", view.quartets, each);
    tables.add("water_quartets", view.water_lists.entries);
  }
  if (view.sand) {
    tables.add("grain_contact_counts", view.grain_counts[0], each);
    tables.add("grain_contacts", view.grain_lists[0].entries);
  }
  tables.add("particle_surroundings", view.surroundings, each);
  tables.add("particle_walls", view.walls.entries);
  tables.add("stand_ins", view.coupling.stand_ins);
  tables.add("grid", Span<GridState>{view.grid.state, 1});
  tables.add("cell_starts", view.grid.starts);
  return tables.take();
}

}  // namespace topple::particle
