#include "engine/models/gltf/extras.h"

#include "engine/scene/file/read_values.h"

namespace topple::models {
namespace {

namespace ranges = scene_format::ranges;
using scene_format::read_if_given;

void add_ours(JsonObject& holder, const JsonObject& ours) {
  const Json text = ours.done();
  if (text.text != "{}") holder.add("extras", JsonObject().add("topple", text).done());
}

std::optional<JsonValue> ours_in(JsonValue holder) {
  const auto extras = holder.find("extras");
  return extras && extras->kind() == JsonKind::object ? extras->find("topple") : std::nullopt;
}

}  // namespace

void add_extras(JsonObject& root, const Settings& settings) {
  JsonObject ours;
  ours.add("gravity", settings.gravity).add("dt", settings.dt).add("substeps", settings.substeps);
  add_ours(root, ours.add("sleep", settings.sleep));
}

bool read_extras(JsonValue root, Settings& settings) {
  const auto ours = ours_in(root);
  if (!ours) return false;
  if (const auto gravity = ours->find("gravity")) settings.gravity = scene_format::read_vector(*gravity);
  read_if_given(*ours, "dt", ranges::dt, settings.dt);
  if (const auto substeps = ours->find("substeps")) settings.substeps = substeps->integer(0, most_substeps);
  if (const auto sleep = ours->find("sleep")) settings.sleep = sleep->boolean();
  return true;
}

void add_extras(JsonObject& node, const Body& body) {
  JsonObject ours;
  if (body.motion == Motion::fixed) ours.add("static", true);
  if (body.start.asleep) ours.add("asleep", true);
  if (body.surface.rolling_resistance != 0) ours.add("rolling_resistance", body.surface.rolling_resistance);
  if (body.linear_damping != 0) ours.add("linear_damping", body.linear_damping);
  if (body.angular_damping != 0) ours.add("angular_damping", body.angular_damping);
  if (body.charge != 0) ours.add("charge", body.charge);
  add_ours(node, ours);
}

void read_extras(JsonValue node, Body& body) {
  const auto ours = ours_in(node);
  if (!ours) return;
  if (const auto asleep = ours->find("asleep")) body.start.asleep = asleep->boolean();
  read_if_given(*ours, "rolling_resistance", ranges::distance, body.surface.rolling_resistance);
  read_if_given(*ours, "linear_damping", ranges::damping, body.linear_damping);
  read_if_given(*ours, "angular_damping", ranges::damping, body.angular_damping);
  read_if_given(*ours, "charge", ranges::component, body.charge);
}

bool is_static_body(JsonValue node) {
  const auto ours = ours_in(node);
  return ours && ours->find("static");
}

void add_extras(JsonObject& node, const Joint& joint) {
  JsonObject ours;
  if (joint.break_force) ours.add("break_force", *joint.break_force);
  if (joint.break_torque) ours.add("break_torque", *joint.break_torque);
  if (joint.type == JointType::distance && joint.motor) {
    ours.add("winch_speed", joint.motor->speed).add("winch_force", joint.motor->max_force);
  }
  if (joint.type == JointType::distance && joint.spring && joint.limits) {
    ours.add("shortest", joint.limits->low).add("longest", joint.limits->high);
  }
  add_ours(node, ours);
}

void read_extras(JsonValue node, Joint& joint) {
  const auto ours = ours_in(node);
  if (!ours) return;
  read_if_given(*ours, "break_force", ranges::force, joint.break_force);
  read_if_given(*ours, "break_torque", ranges::force, joint.break_torque);
  if (joint.type != JointType::distance) return;
  const auto number = [&](std::string_view key, NumberRange range) {
    return scene_format::read_float(ours->at(key), range);
  };
  if (ours->find("winch_speed"))
    joint.motor = {number("winch_speed", ranges::component), number("winch_force", ranges::force)};
  if (ours->find("shortest")) {
    const float shortest = number("shortest", ranges::distance);
    joint.limits = {shortest, number("longest", {shortest, ranges::distance.high})};
  }
}

}  // namespace topple::models
