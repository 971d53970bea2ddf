#include "app/editor/snapshot.h"

namespace topple::app {
namespace {

/// How a body has moved since the start. The world's is the default.
struct Move {
  Position from;
  Position to;
  Quat turn;

  [[nodiscard]] Position carry(Position point) const { return to + widen(rotate(turn, narrow(point - from))); }
};

Move move_of(const Scene& scene, std::span<const BodyState> states, int body) {
  if (body == the_world) return {};
  const BodyState& start = scene.bodies[body].start;
  return {start.position, states[body].position, states[body].rotation * inverse(start.rotation)};
}

/// Limits and springs of hinges and sliders count from the start, and the start has moved on by `travel`.
void count_from(Joint& joint, float travel) {
  if (joint.limits) joint.limits = {min(joint.limits->low - travel, 0.0F), max(joint.limits->high - travel, 0.0F)};
  if (joint.spring) joint.spring->rest = joint.spring->rest.value_or(0) - travel;
}

Joint carried(Joint joint, const Move& a, const Move& b) {
  const Position on_a = a.carry(joint.anchor);
  const Position on_b = b.carry(joint.anchor_b.value_or(joint.anchor));
  if (joint.type == JointType::distance) {
    const float length_at_start = length(narrow(joint.anchor - joint.anchor_b.value_or(joint.anchor)));
    if (joint.spring) joint.spring->rest = joint.spring->rest.value_or(length_at_start);
    joint.anchor_b = on_b;
  } else if (joint.type == JointType::hinge) {
    const Quat turn = inverse(b.turn) * a.turn;
    count_from(joint, 2 * angle_of(abs(turn.w), sign(turn.w) * dot(turn.v, normalise(joint.axis))));
  } else if (joint.type == JointType::slider) {
    count_from(joint, dot(narrow(on_a - on_b), rotate(b.turn, normalise(joint.axis))));
  }
  joint.anchor = on_a;
  joint.axis = rotate(b.turn, joint.axis);
  return joint;
}

}  // namespace

Scene without_bodies(Scene scene, const std::vector<bool>& unwanted) {
  std::vector<int> new_ids(scene.bodies.size());
  std::vector<Body> kept;
  for (std::size_t id = 0; id < scene.bodies.size(); ++id) {
    new_ids[id] = static_cast<int>(kept.size());
    if (!unwanted[id]) kept.push_back(std::move(scene.bodies[id]));
  }
  scene.bodies = std::move(kept);
  std::erase_if(scene.joints,
                [&](const Joint& joint) { return unwanted[joint.a] || (joint.b != the_world && unwanted[joint.b]); });
  for (Joint& joint : scene.joints) {
    joint.a = new_ids[joint.a];
    if (joint.b != the_world) joint.b = new_ids[joint.b];
  }
  return scene;
}

Scene snapshot_of(Scene scene, std::span<const BodyState> states, const std::vector<bool>& broken_joints) {
  std::vector<Joint> holding;
  for (std::size_t id = 0; id < scene.joints.size(); ++id) {
    const Joint& joint = scene.joints[id];
    if (!broken_joints[id])
      holding.push_back(carried(joint, move_of(scene, states, joint.a), move_of(scene, states, joint.b)));
  }
  scene.joints = std::move(holding);
  std::vector<bool> parked(states.size());
  for (std::size_t id = 0; id < states.size(); ++id) {
    parked[id] = states[id].parked;
    scene.bodies[id].start = states[id];
    scene.bodies[id].start.asleep = false;
  }
  return without_bodies(std::move(scene), parked);
}

}  // namespace topple::app
