#include <fmt/format.h>

#include <cmath>

#include "app/editor/edits.h"
#include "app/panels/gui.h"
#include "app/panels/properties/fields.h"
#include "app/panels/properties/properties.h"

namespace topple::app {
namespace {

/// A switch for a part that a joint may have. Returns the part, if it is there.
template <class Part>
Part* optional_part(std::string_view name, std::optional<Part>& part, const Part& usual) {
  if (bool on = part.has_value(); toggle_field(name, on)) part = on ? std::optional(usual) : std::nullopt;
  return part ? &*part : nullptr;
}

void show_coordinate(Joint& joint) {
  const bool turns = joint.type == JointType::hinge;
  const float span = joint.anchor_b ? length(narrow(*joint.anchor_b - joint.anchor)) : 0.5F;
  const float lowest = joint.type == JointType::distance ? 0 : -1e4F;
  if (JointLimits* limits = optional_part("Limits", joint.limits, {max(-span, lowest), span})) {
    number_field("  From", limits->low, {turns ? "rad" : "m", lowest, limits->high, 0.005F});
    number_field("  To", limits->high, {turns ? "rad" : "m", limits->low, 1e4F, 0.005F});
  }
  if (JointMotor* motor = optional_part("Motor", joint.motor, {1, 1000})) {
    number_field("  Speed", motor->speed, {turns ? "rad/s" : "m/s", -1000, 1000, 0.01F});
    number_field("  At most", motor->max_force, {turns ? "N·m" : "N", 0, 1e9F});
  }
  if (JointSpring* spring = optional_part("Spring", joint.spring, {100, 1})) {
    number_field("  Stiffness", spring->stiffness, {turns ? "N·m/rad" : "N/m", 1e-6F, 1e9F});
    number_field("  Damping", spring->damping, {turns ? "N·m·s/rad" : "N·s/m", 0, 1e9F});
  }
}

void place_field(const Desk& desk, std::string_view name, Position& place) {
  if (Vec3 shown = narrow(place); vector_field(name, shown, {"m", -1e5F, 1e5F, 0.001F * desk.view.camera.distance}))
    place = widen(shown);
}

/// Moves the bob, which the rod follows. It keeps to the vertical plane that it is in, with the angle positive toward
/// +X.
void show_pendulum(Desk& desk, Subject::Link& link) {
  bool changed = number_field("Length", link.length, {"m", 1e-3F, 1e4F, 0.002F});
  changed |= number_field("Angle", link.angle_deg, {"°", -180, 180, 0.2F});
  ImGui::SetItemTooltip("From straight down");
  if (!changed) return;
  const Vec3 aside = normalise(Vec3{link.arm.x, 0, link.arm.z} * sign(link.arm.x), {1, 0, 0});
  const SinCos angle = sin_cos(radians(link.angle_deg));
  const Position arm = (widen(aside) * angle.sin - widen(up) * angle.cos) * double{link.length};
  desk.edit_from_widget([&] { hang_pendulum(desk.editor, link.id, arm); });
}

void show_anchors(Desk& desk, Subject::Link& link) {
  Joint& joint = link.joint;
  if (!joint.anchor_b) return place_field(desk, "Anchor", joint.anchor);
  if (joint.b == the_world && !joint.limits && !joint.spring && desk.subject.ids->size() == 1) {
    place_field(desk, "Pivot", *joint.anchor_b);
    return show_pendulum(desk, link);
  }
  place_field(desk, "From", joint.anchor);
  place_field(desk, "To", *joint.anchor_b);
}

}  // namespace

void show_joint_properties(Desk& desk, Subject::Link& link) {
  Joint& joint = link.joint;
  if (!section(fmt::format("{} joint###joint", joint_names[static_cast<std::size_t>(joint.type)]).c_str())) return;
  const Joint before = joint;
  label(link.ends, theme::faint);
  show_anchors(desk, link);
  if (joint.type == JointType::hinge || joint.type == JointType::slider)
    vector_field("Axis", joint.axis, {"xyz", -1, 1, 0.01F});
  if (joint.type != JointType::ball && joint.type != JointType::fixed) show_coordinate(joint);
  if (float* force = optional_part("Breaks", joint.break_force, 1000.0F))
    number_field("  Above", *force, {"N", 1e-6F, 1e12F});
  if (joint != before && length(joint.axis) > 0) {
    Joint edited = joint;
    edited.axis = normalise(joint.axis);
    desk.edit_from_widget([&] { set_joint(desk.editor, link.id, edited); });
  }
  if (ImGui::Button("Remove the joint", {-1, 0})) desk.edit_from_widget([&] { delete_joint(desk.editor, link.id); });
}

}  // namespace topple::app
