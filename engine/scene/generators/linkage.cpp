#include "engine/scene/generators/linkage.h"

#include "engine/math/bounds.h"

namespace topple {
namespace {

Aabb bounds_of_box(const Scene& scene, int id, Position origin) {
  const Body& body = scene.bodies[id];
  const Vec3 half = std::get<BoxShape>(scene.shapes[body.shape]).size * 0.5F;
  return shift({-half, half}, narrow(body.start.position - origin));
}

}  // namespace

LaidPiece capsule_between(Position from, Position to, float radius) {
  const Vec3 span = narrow(to - from);
  // A capsule is the same either way up, and the turn to the upper direction is never the ill-defined half turn.
  const Vec3 direction = normalise(span) * sign(span.y);
  const Quat rotation = normalise(Quat{cross(up, direction), 1 + direction.y});
  return {CapsuleShape{radius, length(span) - 2 * radius}, (from + to) * 0.5, rotation};
}

int add_chain(SceneBuilder& builder, std::span<const Position> points, float radius, const Body& like, ChainEnds ends) {
  std::vector<Joint>& joints = builder.scene().joints;
  const int first = builder.last_id() + 1;
  int previous = ends.first;
  for (std::size_t i = 1; i < points.size(); ++i) {
    // Links that met tip to tip would overlap wherever the chain bends.
    const Position inset = widen(normalise(narrow(points[i] - points[i - 1])) * (radius / 8));
    const int link = add_piece(builder, capsule_between(points[i - 1] + inset, points[i] - inset, radius), like);
    joints.push_back({.a = link, .b = previous, .anchor = points[i - 1]});
    previous = link;
  }
  joints.push_back({.a = previous, .b = ends.last, .anchor = points.back()});
  return first;
}

Joint rope(int a, Position on_a, int b, Position on_b) {
  const JointLimits slack{0, length(narrow(on_b - on_a))};
  return {.type = JointType::distance, .a = a, .b = b, .anchor = on_a, .anchor_b = on_b, .limits = slack};
}

void glue_boxes(Scene& scene, int first, const Joint& like) {
  const int count = static_cast<int>(scene.bodies.size());
  for (int a = first; a < count; ++a) {
    const Position origin = scene.bodies[a].start.position;
    const Aabb own = bounds_of_box(scene, a, origin);
    const float reach = 0.2F * least(own.high);
    for (int b = a + 1; b < count; ++b) {
      const Aabb other = bounds_of_box(scene, b, origin);
      if (other.low.y > own.high.y + reach) break;
      const Aabb shared{max(own.low, other.low), min(own.high, other.high)};
      const Vec3 extent = shared.high - shared.low;
      const int wide_axes = int{extent.x > reach} + int{extent.y > reach} + int{extent.z > reach};
      if (least(extent) < -reach || wide_axes < 2) continue;
      Joint& joint = scene.joints.emplace_back(like);
      joint.a = a;
      joint.b = b;
      joint.anchor = origin + widen(centre(shared));
    }
  }
}

}  // namespace topple
