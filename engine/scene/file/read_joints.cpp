#include "engine/scene/file/read_joints.h"

#include <fmt/format.h>

#include "engine/io/suggestion.h"
#include "engine/scene/file/body_names.h"
#include "engine/scene/file/read_values.h"

namespace topple::scene_format {
namespace {

int read_end(JsonValue json, std::span<const Body> bodies, const BodyNames& names) {
  if (json.kind() == JsonKind::number && !bodies.empty()) return json.integer(0, static_cast<int>(bodies.size()) - 1);
  if (json.kind() != JsonKind::text) json.reject("the name or id of a body");
  const auto found = names.find(json.text());
  if (found == names.end()) {
    std::vector<std::string_view> known;
    for (const Body& body : bodies) {
      if (!body.name.empty()) known.emplace_back(body.name);
    }
    json.fail(fmt::format("is {}, but no body has that name; {}", quote(json.text()), suggest(json.text(), known)));
  }
  if (const std::optional<int> id = found->second) return *id;
  json.fail(fmt::format("is {}, but several bodies have that name; rename one, or give its id", quote(json.text())));
}

void allow_joint_keys(JsonValue json, JointType type) {
  std::vector<std::string_view> keys{"type", "a", "b", "anchor", "axis", "break_force", "break_torque"};
  if (type != JointType::ball && type != JointType::fixed) {
    keys.insert(keys.end(), {coordinate_keys(type).limits, "motor", "spring"});
  }
  if (type == JointType::distance) keys.emplace_back("anchor_b");
  json.allow_keys(keys);
}

float in_engine_units(double value, JointType type) {
  return static_cast<float>(type == JointType::hinge ? radians(value) : value);
}

JointLimits read_limits(JsonValue json, JointType type) {
  const auto [low, high] = read_numbers<2>(json, coordinate_range(type));
  if (low > high) json.fail(fmt::format("must give the lower limit first, but is [{}, {}]", low, high));
  return {in_engine_units(low, type), in_engine_units(high, type)};
}

JointMotor read_motor(JsonValue json, JointType type) {
  const CoordinateKeys keys = coordinate_keys(type);
  json.allow_keys({keys.speed, keys.max_force});
  return {in_engine_units(json.at(keys.speed).number(ranges::component), type),
          read_float(json.at(keys.max_force), ranges::force)};
}

JointSpring read_spring(JsonValue json, JointType type) {
  const std::string_view rest_key = coordinate_keys(type).rest;
  json.allow_keys({"stiffness", "damping", rest_key});
  JointSpring spring{.stiffness = read_float(json.at("stiffness"), ranges::force)};
  read_if_given(json, "damping", ranges::force, spring.damping);
  if (const auto rest = json.find(rest_key)) spring.rest = in_engine_units(rest->number(coordinate_range(type)), type);
  return spring;
}

void read_anchors(JsonValue json, std::span<const Body> bodies, Joint& joint) {
  const Position origin_of_a = bodies[joint.a].start.position;
  const auto anchor = json.find("anchor");
  joint.anchor = anchor ? read_position(*anchor) : origin_of_a;
  if (joint.type != JointType::distance) return;
  if (const auto anchor_b = json.find("anchor_b")) {
    joint.anchor_b = read_position(*anchor_b);
  } else if (joint.b != the_world) {
    joint.anchor_b = bodies[joint.b].start.position;
  } else {  // The body hangs by its origin from the one point that is given.
    joint.anchor_b = read_position(json.at("anchor"));
    joint.anchor = origin_of_a;
  }
}

Joint read_joint(JsonValue json, std::span<const Body> bodies, const BodyNames& names) {
  Joint joint;
  if (const auto type = json.find("type")) joint.type = static_cast<JointType>(type->choice(joint_types));
  allow_joint_keys(json, joint.type);
  joint.a = read_end(json.at("a"), bodies, names);
  if (const auto b = json.find("b")) joint.b = read_end(*b, bodies, names);
  if (joint.a == joint.b) json.fail("joins a body to itself");
  read_anchors(json, bodies, joint);
  if (const auto axis = json.find("axis")) {
    const auto [x, y, z] = read_unit<3>(*axis);
    joint.axis = {x, y, z};
  }
  if (const auto limits = json.find(coordinate_keys(joint.type).limits))
    joint.limits = read_limits(*limits, joint.type);
  if (const auto motor = json.find("motor")) joint.motor = read_motor(*motor, joint.type);
  if (const auto spring = json.find("spring")) joint.spring = read_spring(*spring, joint.type);
  read_if_given(json, "break_force", ranges::force, joint.break_force);
  read_if_given(json, "break_torque", ranges::force, joint.break_torque);
  return joint;
}

}  // namespace

std::vector<Joint> read_joints(JsonValue json, std::span<const Body> bodies) {
  const BodyNames names = index_names(bodies);
  std::vector<Joint> joints;
  for (const JsonValue entry : json.list(0, most_joints)) joints.push_back(read_joint(entry, bodies, names));
  return joints;
}

}  // namespace topple::scene_format
