#include "engine/models/gltf/read_joints.h"

#include <algorithm>
#include <bit>

#include "engine/models/gltf/extras.h"
#include "engine/models/gltf/read_bodies.h"
#include "engine/models/objects.h"
#include "engine/scene/file/format.h"

namespace topple::models {
namespace {

namespace ranges = scene_format::ranges;
constexpr unsigned all_axes = 7;
constexpr auto far = static_cast<float>(ranges::component.high);

struct Limit {
  bool angular = false;
  unsigned axes = 0;  ///< a bit for each
  float low = 0;
  float high = 0;
  std::optional<JointSpring> softness;
};

struct Freedoms {
  unsigned linear = all_axes;
  unsigned angular = all_axes;
  std::vector<Limit> ranges;  ///< the limits that do not lock their axes
};

float read_force(JsonValue json, std::string_view key, double usual = 0) {
  return static_cast<float>(std::min(number_or(json, key, {0, 1e300}, usual), ranges::force.high / 2));
}

Limit read_limit(JsonValue json, float metres) {
  Limit limit{.angular = json.find("angularAxes").has_value()};
  for (const JsonValue axis : json.at(limit.angular ? "angularAxes" : "linearAxes").list(1, 3)) {
    limit.axes |= 1U << static_cast<unsigned>(axis.integer(0, 2));
  }
  const auto bound = [&](std::string_view key, float open) {
    const double value = number_or(json, key, {-1e300, 1e300}, 1e300 * open) * (limit.angular ? 1 : metres);
    return static_cast<float>(std::clamp<double>(value, -far, far));
  };
  // Over several axes the limit is on a distance, which cannot be negative.
  limit.low = std::has_single_bit(limit.axes) ? bound("min", -1) : max(bound("min", -1), 0.0F);
  limit.high = max(bound("max", 1), limit.low);
  if (json.find("stiffness")) limit.softness = {read_force(json, "stiffness"), read_force(json, "damping")};
  return limit;
}

/// Any number of joints may share a description, and each goes through these.
std::vector<JsonValue> short_list(JsonValue description, std::string_view key) {
  constexpr std::size_t most_items = 64;
  if (const auto list = description.find(key)) std::ignore = list->list(0, most_items);
  return items_at(description, {key});
}

Freedoms read_freedoms(JsonValue description, float metres, Lacking& lacking) {
  Freedoms freedoms;
  for (const JsonValue json : short_list(description, "limits")) {
    const Limit limit = read_limit(json, metres);
    const bool is_spring = limit.softness && !limit.angular && limit.axes == all_axes && limit.low == limit.high;
    if (limit.softness && !is_spring) lacking.insert("soft joint limits (made hard)");
    if (limit.low == 0 && limit.high == 0 && !is_spring) {
      (limit.angular ? freedoms.angular : freedoms.linear) &= ~limit.axes;
    } else {
      freedoms.ranges.push_back(limit);
    }
  }
  return freedoms;
}

std::optional<JointType> type_of(const Freedoms& free) {
  if (free.linear == 0 && free.angular == 0) return JointType::fixed;
  if (free.linear == 0) return std::has_single_bit(free.angular) ? JointType::hinge : JointType::ball;
  if (std::has_single_bit(free.linear) && free.angular == 0) return JointType::slider;
  const auto is_distance = [](const Limit& limit) { return !limit.angular && limit.axes == all_axes; };
  if (free.linear == all_axes && std::ranges::any_of(free.ranges, is_distance)) return JointType::distance;
  return std::nullopt;
}

/// The one coordinate of a hinge, a slider or a distance joint.
struct Coordinate {
  bool angular = false;
  unsigned axes = 0;
  float start = 0;  ///< glTF counts from where the two frames meet, and Topple from the start
  float unit = 1;

  [[nodiscard]] float from_start(float value) const {
    constexpr float half_turn = 3.1415925F;  // just under pi, which a scene file can hold
    return angular ? clamp(value - start, -half_turn, half_turn) : clamp(value - start, -far, far);
  }
};

Coordinate place(Joint& joint, const Freedoms& free, const Affine& own, const Affine& connected, Lacking& lacking) {
  const Quat frame = split_rotation(own.linear).rotation;
  const Quat turn = inverse(frame) * split_rotation(connected.linear).rotation;
  Vec3 gap = narrow(connected.origin - own.origin);
  joint.anchor = connected.origin;
  Coordinate coordinate{.angular = joint.type == JointType::hinge};
  if (joint.type == JointType::distance) {
    joint.anchor_b = own.origin;
    return {.axes = all_axes};
  }
  if (joint.type == JointType::hinge || joint.type == JointType::slider) {
    coordinate.axes = coordinate.angular ? free.angular : free.linear;
    const int axis = std::countr_zero(coordinate.axes);
    joint.axis = rotate(frame, unit_axis(axis));
    coordinate.start =
        coordinate.angular ? 2 * angle_of(abs(turn.w), sign(turn.w) * turn.v[axis]) : dot(gap, joint.axis);
    if (!coordinate.angular) gap -= joint.axis * coordinate.start;
  }
  if (length(gap) > 0.01F) lacking.insert("joints whose two frames start apart (joined as they stand)");
  return coordinate;
}

void apply_ranges(Joint& joint, const Freedoms& free, const Coordinate& coordinate, Lacking& lacking) {
  const bool turns_freely = joint.type == JointType::ball || joint.type == JointType::distance;
  if (turns_freely && free.angular != all_axes) lacking.insert("cone and twist limits (left out)");
  for (const Limit& limit : free.ranges) {
    if (limit.angular != coordinate.angular || limit.axes != coordinate.axes) {
      lacking.insert(limit.angular ? "cone and twist limits (left out)" : "limits on further axes (left out)");
    } else if (limit.softness && limit.low == limit.high && joint.type == JointType::distance) {
      joint.spring = {limit.softness->stiffness, limit.softness->damping, limit.low};
    } else if (limit.low > -far || limit.high < far) {
      joint.limits = {coordinate.from_start(limit.low), coordinate.from_start(limit.high)};
    }
  }
}

void apply_drive(Joint& joint, JsonValue drive, const Coordinate& coordinate, Lacking& lacking) {
  const bool angular = drive.at("type").text() == "angular";
  if (angular != coordinate.angular || 1U << static_cast<unsigned>(drive.at("axis").integer(0, 2)) != coordinate.axes) {
    lacking.insert("drives other than along a hinge's or a slider's axis (left out)");
    return;
  }
  if (drive.at("mode").text() != "force") lacking.insert("drives by acceleration (taken as forces)");
  const auto target = [&](std::string_view key) {
    return static_cast<float>(number_or(drive, key, {-1e4, 1e4}, 0)) * coordinate.unit;
  };
  const float damping = read_force(drive, "damping");
  const float speed = target("velocityTarget");
  if (read_force(drive, "stiffness") > 0 || (speed == 0 && !drive.find("maxForce"))) {
    joint.spring = {read_force(drive, "stiffness"), damping, coordinate.from_start(target("positionTarget"))};
  } else if (damping > 0) {
    // Unless the file limits it, a motor pushes as hard as the drive would from a standstill.
    joint.motor = {speed, read_force(drive, "maxForce", static_cast<double>(damping) * abs(speed))};
  }
}

void swap_ends(Joint& joint) {
  std::swap(joint.a, joint.b);
  joint.axis = -joint.axis;
  if (joint.anchor_b) std::swap(joint.anchor, *joint.anchor_b);
}

}  // namespace

std::vector<Joint> read_joints(const GltfFile& file, std::span<const int> body_of_node, const Scene& scene,
                               Lacking& lacking) {
  const std::vector<JsonValue> descriptions = items_at(file.root, {"extensions", physics_extension, "physicsJoints"});
  const auto moves = [&](int body) { return body != the_world && scene.bodies[body].motion != Motion::fixed; };
  std::vector<Joint> joints;
  for (const int own : file.in_scene) {
    const auto json = physics_of(file.nodes[own], "joint");
    if (!json) continue;
    const int connected = index_into(file.nodes, json->at("connectedNode"));
    const JsonValue description = descriptions[index_into(descriptions, json->at("joint"))];
    const Freedoms free = read_freedoms(description, file.metres, lacking);
    const std::optional<JointType> type = type_of(free);
    Joint joint{.type = type.value_or(JointType::ball), .a = body_of_node[connected], .b = body_of_node[own]};
    if (!type) lacking.insert("joints other than ball, hinge, fixed, slider and distance (left out)");
    if (!type || joint.a == joint.b || (!moves(joint.a) && !moves(joint.b))) continue;
    if (is_set(*json, "enableCollision")) lacking.insert("collisions between jointed bodies (turned off)");
    for (const int end : {own, connected}) {
      check_position(file.nodes[end].world.origin);
      check_size(std::array{scale_of(file.nodes[end].world.linear)});
    }
    Coordinate coordinate = place(joint, free, file.nodes[own].world, file.nodes[connected].world, lacking);
    coordinate.unit = coordinate.angular ? 1 : file.metres;
    apply_ranges(joint, free, coordinate, lacking);
    for (const JsonValue drive : short_list(description, "drives")) apply_drive(joint, drive, coordinate, lacking);
    read_extras(file.nodes[own].json, joint);
    if (joint.a == the_world) swap_ends(joint);
    if (joints.size() == scene_format::most_joints)
      json->fail("passes the limit of " + std::to_string(scene_format::most_joints) + " joints");
    joints.push_back(joint);
  }
  return joints;
}

}  // namespace topple::models
