// Turns contacts into the solver's rows before the substeps, and keeps the rows' forces after them.
#pragma once

#include "engine/dynamics/contact_solver.h"
#include "engine/dynamics/effort.h"
#include "engine/dynamics/grouping.h"
#include "engine/dynamics/untangle.h"

namespace topple {

/// Fills in the frame and the points' levers and separations, for the bodies as they stand now.
TOPPLE_INLINE void place_row(const Contact& contact, const Placement& a, const Placement& b, ContactRow<float>& row) {
  const ContactFrame& frame = contact.frame;
  const Vec3 a_to_b = narrow(b.position - a.position - widen(frame.pivot));
  row.normal = rotate(a.rotation, contact.normal);
  row.tangent = perpendicular(row.normal);
  // Each body keeps its own end of a point, so the separation follows any move since the point was found.
  const Mat3 turn_b = matrix_of(b.rotation);
  const Mat3 turn_a = matrix_of(a.rotation * frame.b_in_a.rotation);
  const Vec3 b_as_found = rotate(a.rotation, frame.b_in_a.position);

  std::array<Vec3, most_points> arms;
  std::array<float, most_points> weights{};
  float nearest = huge;
  TOPPLE_UNROLL
  for (int i = 0; i < most_points; ++i) {
    if (i >= contact.count) break;
    const ContactPoint point = contact.points[i];
    arms[i] = turn_b * point.anchor;
    row.points[i].separation =
        point.separation + dot(row.normal, (a_to_b - b_as_found) + (arms[i] - turn_a * point.anchor));
    nearest = min(nearest, row.points[i].separation);
  }
  // Friction acts at the centre of the points that touch, and that centre moves smoothly as a point lifts off.
  const float fade = 1 / (resting_margin * contact.size);
  Vec3 centre;
  float gap = 0;
  TOPPLE_UNROLL
  for (int i = 0; i < most_points; ++i) {
    if (i >= contact.count) break;
    weights[i] = clamp(2 - (row.points[i].separation - nearest) * fade, 0.0F, 1.0F);
    centre = mul_add(contact.points[i].anchor, weights[i], centre);
    gap = mul_add(contact.points[i].separation, weights[i], gap);
  }
  const float share = 1 / total_of(weights);
  row.arm_b = turn_b * (centre * share);
  row.arm_a = mul_add(row.normal, -gap * share, turn_a * (centre * share) + b_as_found);

  TOPPLE_UNROLL
  for (int i = 0; i < most_points; ++i) {
    if (i >= contact.count) break;
    RowPoint<float>& point = row.points[i];
    point.lever_u = dot(arms[i] - row.arm_b, bitangent(row));
    point.lever_v = -dot(arms[i] - row.arm_b, row.tangent);
    row.twist_lever += weights[i] * share * sqrt(square(point.lever_u) + square(point.lever_v));
  }
  row.twist_lever = max(row.twist_lever * contact.surface.friction, contact.surface.rolling_resistance);
}

TOPPLE_INLINE void weigh_row(const BodyPair<float>& bodies, int point_count, ContactRow<float>& row) {
  const Symmetric3<float>& a = bodies.a.inertia.inverse;
  const Symmetric3<float>& b = bodies.b.inertia.inverse;
  const float inverse_mass = bodies.a.velocity.inverse_mass + bodies.b.velocity.inverse_mass;
  // The turning part of the response along `to`, at the centre, to a unit impulse along `from`.
  const auto coupling = [&](Vec3 from, Vec3 to) {
    return dot(cross(row.arm_a, to), a * cross(row.arm_a, from)) +
           dot(cross(row.arm_b, to), b * cross(row.arm_b, from));
  };
  const auto spin_from = [&](Vec3 torque) { return a * torque + b * torque; };
  const Vec3 n = row.normal;
  const Vec3 u = row.tangent;
  const Vec3 v = bitangent(row);

  const Vec3 tilt = a * cross(row.arm_a, n) + b * cross(row.arm_b, n);
  row.response = {inverse_mass + coupling(n, n), dot(tilt, u),         dot(tilt, v),
                  dot(spin_from(u), u),          dot(spin_from(u), v), dot(spin_from(v), v)};
  TOPPLE_UNROLL
  for (int i = 0; i < most_points; ++i) {
    RowPoint<float>& point = row.points[i];
    if (i < point_count) point.mass = inverse_or_zero(at_point(point, response_at(row.response, point)));
  }

  // Each point is a spring tuned to its own mass, so four on a small patch are four times as stiff as the bodies call
  // for. Beyond twice, the push outruns the damping and a tall stack rings for ever. Below it, there is room to spare.
  row.firmness = min(2 * inverse_or_zero(total_mass(row) * row.response.xx), 1.5F);

  // Scaled by its trace, the determinant stays in range for a grain of sand and for a mountain.
  const float uu = inverse_mass + coupling(u, u);
  const float vv = inverse_mass + coupling(v, v);
  const float scale = inverse_or_zero(uu + vv);
  const float uv = coupling(u, v) * scale;
  const float inverse = scale * inverse_or_zero(uu * scale * (vv * scale) - uv * uv);
  row.slide_uu = vv * scale * inverse;
  row.slide_uv = -uv * inverse;
  row.slide_vv = uu * scale * inverse;
  row.twist_mass = inverse_or_zero(dot(spin_from(n), n));
  row.roll_mass = row.roll_lever > 0 ? inverse_or_zero(row.response.yy + row.response.zz) : 0;
}

/// Hides from the solver the overlap that is excused or relieved, and returns the relief for the next step.
TOPPLE_INLINE float ease_row(const Contact& contact, const Tempo& tempo, ContactRow<float>& row) {
  float depth = 0;
  TOPPLE_UNROLL
  for (int i = 0; i < most_points; ++i) depth = mul_add(contact.forces.normal[i], -row.points[i].separation, depth);
  depth = max(depth * inverse_or_zero(contact.forces.load) - contact.excused, 0.0F);
  const float relief = next_relief(contact.relief, depth, contact.forces.substep_rate, tempo);
  TOPPLE_UNROLL
  for (RowPoint<float>& point : row.points) {
    point.separation = max(point.separation, min(point.separation + (contact.excused + relief), 0.0F));
  }
  return relief > 1e-6F * contact.size ? relief : 0;
}

TOPPLE_INLINE int effort_at(const WorldView& world, int body) {
  return world.bodies.islands[world.bodies.parents[body]].effort;
}

TOPPLE_INLINE void prepare_row(const WorldView& world, int index) {
  const BodyArrays& bodies = world.bodies;
  ContactRow<float> row;
  RowImpulses<float> impulses;
  Link link;
  if (const int source = world.solver.row_contacts[index]; source != no_row_contact) {
    link = world.contacts.links[source];
    const Contact contact = world.contacts.records[source];
    row.size = contact.size;
    row.rocking_radius = contact.rocking_radius;
    row.friction = contact.surface.friction;
    row.restitution = contact.surface.restitution;
    row.roll_lever = contact.surface.rolling_resistance;
    place_row(contact, bodies.placements[link.a], bodies.placements[link.b], row);
    weigh_row(take_pair(bodies, link, link.colour == overflow_colour), contact.count, row);

    const Tempo tempo(*world.parameters, effort_at(world, link.b));
    const float relief = ease_row(contact, tempo, row);
    if (relief != contact.relief) world.contacts.records[source].relief = relief;
    const float h = tempo.h;
    const ContactForces& forces = contact.forces;
    impulses = {{forces.normal[0] * h, forces.normal[1] * h, forces.normal[2] * h, forces.normal[3] * h},
                dot(forces.friction, row.tangent) * h,
                dot(forces.friction, bitangent(row)) * h,
                dot(forces.torque, row.normal) * h,
                dot(forces.torque, row.tangent) * h,
                dot(forces.torque, bitangent(row)) * h};
  }
  world.solver.row_a[index] = link.a;
  world.solver.row_b[index] = link.b;
  world.solver.rows.set(At<float>{index}, row);
  world.solver.impulses.set(At<float>{index}, impulses);
}

TOPPLE_INLINE void store_row(const WorldView& world, int index) {
  const int source = world.solver.row_contacts[index];
  if (source == no_row_contact) return;
  const ContactRow<float> row = world.solver.rows.get(At<float>{index});
  const RowImpulses<float> impulses = world.solver.impulses.get(At<float>{index});
  const int b = world.solver.row_b[index];
  const float rate = Tempo(*world.parameters, effort_at(world, b)).inverse_h;

  Contact& contact = world.contacts.records[source];
  const float load = total_of(impulses.normal) * rate;
  if (contact.excused > 0) push_out_of_overlap(world, contact, row.normal, world.solver.row_a[index], b);
  // A load counts once it has lasted two steps: a passing blow needs no extra substeps.
  weigh_contact_load(world, row, world.solver.row_a[index], b, min(load, contact.forces.load), contact.frame.radius);
  contact.forces = {
      {impulses.normal[0] * rate, impulses.normal[1] * rate, impulses.normal[2] * rate, impulses.normal[3] * rate},
      in_plane(row, impulses.slide_u, impulses.slide_v) * rate,
      load,
      mul_add(row.normal, impulses.twist, in_plane(row, impulses.roll_u, impulses.roll_v)) * rate,
      rate};
}

}  // namespace topple
