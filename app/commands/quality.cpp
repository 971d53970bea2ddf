#include "app/commands/quality.h"

#include <cmath>

namespace topple {
namespace {

double larger_or_nan(double a, double b) { return std::isnan(a) || a > b ? a : b; }

double distance(Position a, Position b) { return length(narrow(a - b)); }

/// Where the joint's anchor is now, as the body `id` carries it.
Position anchor_on(int id, const Joint& joint, const Scene& scene, std::span<const BodyState> states) {
  if (id == the_world) return joint.anchor;
  const BodyState& start = scene.bodies[id].start;
  const Vec3 arm = unrotate(start.rotation, narrow(joint.anchor - start.position));
  return states[id].position + widen(rotate(states[id].rotation, arm));
}

}  // namespace

Quality measure_quality(const Scene& scene, std::span<const BodyState> states, const std::vector<bool>& broken_joints) {
  Quality quality;
  double squared_speeds = 0;
  int count = 0;
  for (std::size_t id = 0; id < states.size(); ++id) {
    if (scene.bodies[id].motion != Motion::dynamic) continue;
    quality.drift = larger_or_nan(quality.drift, distance(states[id].position, scene.bodies[id].start.position));
    squared_speeds += length_squared(states[id].velocity);
    quality.mean_y += states[id].position.y;
    ++count;
  }
  quality.rms_speed = std::sqrt(squared_speeds / max(count, 1));
  quality.mean_y /= max(count, 1);
  for (std::size_t id = 0; id < scene.joints.size(); ++id) {
    const Joint& joint = scene.joints[id];
    if (broken_joints[id] || joint.type == JointType::slider || joint.type == JointType::distance) continue;
    const double gap = distance(anchor_on(joint.a, joint, scene, states), anchor_on(joint.b, joint, scene, states));
    quality.joint_gap = larger_or_nan(quality.joint_gap, gap);
  }
  return quality;
}

}  // namespace topple
