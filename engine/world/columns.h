// The columns of each kind of record. A field is shown, checked, traced and compared once it is listed here.
#pragma once

#include "engine/world/column_list.h"
#include "engine/world/world_view.h"

namespace topple {

inline constexpr std::array<std::string_view, 5> life_names{"fixed", "kinematic", "parked", "asleep", "awake"};
inline constexpr std::array<std::string_view, 4> link_state_names{"unused", "live", "ended", "aside"};
inline constexpr std::array<std::string_view, 6> convex_names{"plane", "hull", "cylinder", "box", "capsule", "sphere"};
inline constexpr std::array<std::string_view, 5> joint_names{"ball", "hinge", "fixed", "slider", "distance"};

inline void list(ColumnList& f, const Symmetric3<float>& r) {
  f("xx", r.xx)("xy", r.xy)("xz", r.xz)("yy", r.yy)("yz", r.yz)("zz", r.zz);
}
inline void list(ColumnList& f, const Surface& r) {
  f("friction", r.friction)("restitution", r.restitution)("rolling_resistance", r.rolling_resistance);
}

inline void list(ColumnList& f, const Placement& r) {
  f("position", r.position)("rotation", r.rotation)("odometer", r.odometer);
}
inline void list(ColumnList& f, const Velocity<float>& r) {
  f("linear", r.linear)("angular", r.angular)("inverse_mass", r.inverse_mass);
}
inline void list(ColumnList& f, const Inertia<float>& r) {
  f("inverse", r.inverse)("shares", r.shares)("inverse_mass", r.inverse_mass);
}
inline void list(ColumnList& f, const Shift<float>& r) {
  f("linear", r.linear)("angular", r.angular)("allowed", r.allowed);
}
inline void list(ColumnList& f, const Coasting<float>& r) { f("linear", r.linear)("angular", r.angular); }
inline void list(ColumnList& f, const BodyProperties& r) {
  f("inverse_inertia", r.inverse_inertia)("linear_damping", r.linear_damping)("angular_damping", r.angular_damping);
  f("inner_radius", r.inner_radius)("outer_radius", r.outer_radius)("lever", r.lever);
}
inline void list(ColumnList& f, const Activity& r) {
  f("life", r.life).labelled(life_names)("effort", r.effort)("peak_effort", r.peak_effort)("patience", r.patience);
  f("tangled", r.tangled)("quiet_speed", r.quiet_speed)("calm", r.calm);
}
inline void list(ColumnList& f, const Appearance& r) { f("origin", r.origin)("colour", r.colour); }
inline void list(ColumnList& f, const MotionSum& r) { f("parts", r.parts); }
inline void list(ColumnList& f, const Island& r) {
  f("size", r.size).by_chance()("unrest", r.unrest)("effort", r.effort)("height_bits", r.height_bits);
  f("group", r.group).by_chance().into("groups")("needed_effort", r.needed_effort)("urgent_effort", r.urgent_effort);
}

inline void list(ColumnList& f, const Collider& r) {
  f("type", r.convex.type).labelled(convex_names)("half", r.convex.half)("hull", r.convex.hull);
  f("body", r.body).into("placements")("inner_radius", r.inner_radius)("outer_radius", r.outer_radius);
  f("pose", r.pose)("surface", r.surface);
}
inline void list(ColumnList& f, const Proxy& r) { f("horizon", r.horizon)("moving", r.moving); }
inline void list(ColumnList& f, const TreeNode& r) {
  f("low_x", r.low_x)("low_y", r.low_y)("low_z", r.low_z)("high_x", r.high_x)("high_y", r.high_y)("high_z", r.high_z);
}
inline void list(ColumnList& f, const Triangle& r) { f("a", r.a)("b", r.b)("c", r.c)("bends", r.bends); }
inline void list(ColumnList& f, const Hull& r) {
  f("first_vertex", r.first_vertex)("vertex_count", r.vertex_count)("first_face", r.first_face);
  f("face_count", r.face_count)("inner_radius", r.inner_radius);
}
inline void list(ColumnList& f, const HullVertex& r) {
  f("position", r.position)("first_edge", r.first_edge)("edge_count", r.edge_count);
}
inline void list(ColumnList& f, const HullEdge& r) {
  f("to", r.to)("left_face", r.left_face)("right_face", r.right_face);
}
inline void list(ColumnList& f, const HullFace& r) {
  f("normal", r.normal)("offset", r.offset)("first_corner", r.first_corner)("corner_count", r.corner_count);
}

inline void list(ColumnList& f, const Pair& r) {
  f("a", r.a).into("colliders", -most_tree_items)("b", r.b).into("colliders");
  f("contact", r.contact).into("contacts", no_contact).by_chance()("due", r.due);
}
inline void list(ColumnList& f, const Link& r) {
  f("a", r.a).into("placements")("b", r.b).into("placements")("colour", r.colour);
  f("state", r.state).labelled(link_state_names)("bouncy", r.bouncy)("urgent_effort", r.urgent_effort);
}
inline void list(ColumnList& f, const ContactPoint& r) { f("anchor", r.anchor)("separation", r.separation); }
inline void list(ColumnList& f, const ContactForces& r) {
  f("load", r.load)("normal", r.normal)("friction", r.friction)("torque", r.torque)("substep_rate", r.substep_rate);
}
inline void list(ColumnList& f, const ContactFrame& r) {
  f("b_in_a", r.b_in_a)("reuse_within", r.reuse_within)("pivot", r.pivot)("radius", r.radius);
}
inline void list(ColumnList& f, const Contact& r) {
  f("key", r.key)("count", r.count)("forces", r.forces)("normal", r.normal)("points", r.points)("ids", r.ids);
  f("frame", r.frame)("surface", r.surface)("size", r.size)("excused", r.excused)("relief", r.relief);
}

inline void list(ColumnList& f, const JointSetup& r) {
  f("type", r.type).labelled(joint_names)("locked", r.locked)("frame_a", r.frame_a)("frame_b", r.frame_b);
  f("low", r.low)("high", r.high)("motor_speed", r.motor_speed)("motor_force", r.motor_force);
  f("stiffness", r.stiffness)("damping", r.damping)("rest", r.rest);
  f("break_force", r.break_force)("break_torque", r.break_torque)("size", r.size);
}
inline void list(ColumnList& f, const Wrench& r) { f("linear", r.linear)("on_a", r.on_a)("on_b", r.on_b); }
inline void list(ColumnList& f, const JointState& r) {
  f("forces", r.forces)("reliefs", r.reliefs)("substep_rate", r.substep_rate)("limit_force", r.limit_force);
  f("motor_force", r.motor_force)("spring_force", r.spring_force)("coordinate", r.coordinate)("strain", r.strain);
  f("broken", r.broken)("applied", r.applied);
}

inline void list(ColumnList& f, const Phase& r) {
  f("first_row", r.first_row)("end_row", r.end_row)("first_joint", r.first_joint)("end_joint", r.end_joint);
}
inline void list(ColumnList& f, const Group& r) {
  f("in_use", r.in_use)("bouncy", r.bouncy)("relays", r.relays)("last_bounce", r.last_bounce);
  f("first_body", r.first_body)("end_body", r.end_body)("overflow", r.overflow)("phases", r.phases);
}
inline void list(ColumnList& f, const Bucket& r) { f("counts", r.counts)("starts", r.starts); }
inline void list(ColumnList& f, const Ticket& r) { f("counter", r.counter)("rank", r.rank); }
inline void list(ColumnList& f, const RowPoint<float>& r) {
  f("lever_u", r.lever_u)("lever_v", r.lever_v)("separation", r.separation)("mass", r.mass);
}
inline void list(ColumnList& f, const ContactRow<float>& r) {
  f("normal", r.normal)("tangent", r.tangent)("arm_a", r.arm_a)("arm_b", r.arm_b)("response", r.response);
  f("points", r.points)("size", r.size)("firmness", r.firmness);
  f("slide_uu", r.slide_uu)("slide_uv", r.slide_uv)("slide_vv", r.slide_vv);
  f("twist_mass", r.twist_mass)("roll_mass", r.roll_mass)("friction", r.friction);
  f("twist_lever", r.twist_lever)("roll_lever", r.roll_lever)("restitution", r.restitution);
}
inline void list(ColumnList& f, const RowImpulses<float>& r) {
  f("normal", r.normal)("slide_u", r.slide_u)("slide_v", r.slide_v);
  f("twist", r.twist)("roll_u", r.roll_u)("roll_v", r.roll_v);
}

inline void list(ColumnList& f, const Parameters& r) {
  f("gravity", r.gravity)("dt", r.dt)("base_substeps", r.base_substeps)("most_effort", r.most_effort);
  f("sleep", r.sleep)("ground", r.ground)("down", r.down)("abyss", r.abyss)("edited_step", r.edited_step);
}
inline void list(ColumnList& f, const StepCounts& r) {
  f("moved", r.moved)("stirring", r.stirring)("next_pairs", r.next_pairs)("pending_pairs", r.pending_pairs);
  f("near_pairs", r.near_pairs)("crowded_pieces", r.crowded_pieces);
  f("uncoloured", r.uncoloured)("groups", r.groups)("rows", r.rows)("joint_rows", r.joint_rows);
  f("awake_bodies", r.awake_bodies)("islands", r.islands)("colours", r.colours)("substeps", r.substeps);
}
inline void list(ColumnList& f, const Status& r) {
  f("step", r.step)("halt", r.halt)("pairs", r.pairs)("unused_head", r.unused_head)("unused_tail", r.unused_tail);
  f("islands_may_split", r.islands_may_split)("parked_bodies", r.parked_bodies)("broken_joints", r.broken_joints);
  f("counts", r.counts)("last_counts", r.last_counts);
}

}  // namespace topple
