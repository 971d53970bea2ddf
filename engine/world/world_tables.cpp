#include "engine/world/world_tables.h"

#include "engine/dynamics/grouping.h"
#include "engine/world/catalogue.h"
#include "engine/world/columns.h"

namespace topple {
namespace {

void add_bodies(Catalogue& tables, const BodyArrays& bodies) {
  const TableNotes lasting{RowKey::body};
  const TableNotes solved{RowKey::body, "place members"};
  tables.add("placements", bodies.placements, lasting);
  tables.add("previous_placements", bodies.previous_placements, lasting);
  tables.add("velocities", bodies.velocities, lasting);
  tables.add("properties", bodies.properties, lasting);
  tables.add("activities", bodies.activities, lasting);
  tables.add("appearances", bodies.appearances, lasting);
  tables.add("used_colours", bodies.used_colours, lasting);
  tables.add("parents", bodies.parents, {.key = RowKey::body, .filled_by = "measure islands", .into = "placements"});
  tables.add("islands", bodies.islands, {RowKey::body, "reset islands"});
  tables.add("overflow_counts", bodies.overflow_counts, {RowKey::body, "reset islands"});
  tables.add("relay_colours", bodies.relay_colours, {RowKey::none, "reset islands"});
  tables.add("inertias", bodies.inertias, solved);
  tables.add("shifts", bodies.shifts, solved);
  tables.add("coastings", bodies.coastings, solved);
  tables.add("turns", bodies.turns, solved);
  tables.add("start_velocities", bodies.start_velocities, solved);
  tables.add("sums", bodies.sums, solved);
  tables.add("claims", bodies.claims);
}

void add_shapes(Catalogue& tables, const ShapeArrays& shapes) {
  tables.add("colliders", shapes.colliders, {RowKey::index});
  tables.add("proxies", shapes.proxies, {RowKey::index});
  tables.add("padded", shapes.padded, {RowKey::index});
  tables.add("next_padded", shapes.next_padded, {RowKey::index});
  tables.add("moved", shapes.moved, {RowKey::index, "pad bounds"});
  tables.add("tree_nodes", shapes.tree.nodes, {.filled_by = "refit tree"});
  tables.add("tree_items", shapes.tree.items, {.filled_by = "refit tree", .into = "colliders"});
  tables.add("hulls", shapes.hulls.hulls);
  tables.add("hull_vertices", shapes.hulls.vertices);
  tables.add("hull_edges", shapes.hulls.edges);
  tables.add("hull_faces", shapes.hulls.faces);
  tables.add("hull_corners", shapes.hulls.corners);
  tables.add("triangles", shapes.triangles);
  tables.add("triangle_colliders", shapes.triangle_colliders, {.into = "colliders"});
  tables.add("triangle_tree_nodes", shapes.triangle_tree.nodes);
  tables.add("triangle_tree_items", shapes.triangle_tree.items, {.into = "triangles"});
}

void add_constraints(Catalogue& tables, const WorldView& world, int pairs, const StepCounts& counts) {
  const ContactArrays& contacts = world.contacts;
  tables.add("pairs", contacts.pairs, {.key = RowKey::pair, .used = pairs});
  tables.add("next_pairs", contacts.next_pairs, {RowKey::pair, "keep pairs", counts.next_pairs});
  tables.add("pending_pairs", contacts.pending_pairs, {RowKey::none, "sift pairs", counts.pending_pairs, "pairs", -1});
  if (!world.shapes.all_simple)
    tables.add("near_pairs", contacts.near_pairs, {RowKey::none, "find near pairs", counts.near_pairs, "pairs", -1});
  tables.add("contacts", contacts.records, {RowKey::contact});
  tables.add("contact_links", contacts.links, {RowKey::contact});
  tables.add("unused_contacts", contacts.unused, {.into = "contacts"});
  tables.add("joint_setups", world.joints.setups, {RowKey::index});
  tables.add("joint_states", world.joints.states, {RowKey::index});
  tables.add("joint_links", world.joints.links, {RowKey::index});
  tables.add("first_joint_of_body", world.joints.first_of_body);
  tables.add("joints_by_body", world.joints.by_body, {.into = "joint_links"});
}

void add_solver(Catalogue& tables, const SolverArrays& solver, const StepCounts& counts) {
  constexpr RowKey none = RowKey::none;
  tables.add("uncoloured", solver.uncoloured, {none, "list uncoloured", counts.uncoloured});
  tables.add("groups", solver.groups);
  tables.add("group_list", solver.group_list, {none, "pack islands", counts.groups, "groups"});
  tables.add("buckets", solver.buckets);
  tables.add("tickets", solver.tickets, {none, "count members"});
  tables.add("group_bodies", solver.group_bodies, {none, "place members", counts.awake_bodies, "placements"});
  tables.add("row_joints", solver.row_joints, {none, "place members", counts.joint_rows, "joint_links"});
  tables.add("row_contacts", solver.row_contacts, {none, "place members", counts.rows, "contacts", no_row_contact});
  tables.add("row_a", solver.row_a, {RowKey::solver_row, "prepare contacts", counts.rows, "placements"});
  tables.add("row_b", solver.row_b, {RowKey::solver_row, "prepare contacts", counts.rows, "placements"});
  tables.add("rows", solver.rows, {RowKey::solver_row, "prepare contacts", counts.rows});
  tables.add("impulses", solver.impulses, {RowKey::solver_row, "prepare contacts", counts.rows});
}

}  // namespace

std::vector<Table> tables_of(Memory& memory, const WorldView& world, int pairs, const StepCounts& counts, int lanes) {
  Catalogue tables(memory, lanes);
  add_bodies(tables, world.bodies);
  add_shapes(tables, world.shapes);
  add_constraints(tables, world, pairs, counts);
  add_solver(tables, world.solver, counts);
  tables.add("parameters", Span<const Parameters>{world.parameters, 1}, {RowKey::index});
  tables.add("status", Span<Status>{world.status, 1});
  return tables.take();
}

}  // namespace topple
