#include "engine/models/gltf/write_joints.h"

#include "engine/models/affine.h"
#include "engine/models/gltf/extras.h"

namespace topple::models {
namespace {

JsonObject limit(bool angular, const Json& axes, float low = 0, float high = 0) {
  return JsonObject().add(angular ? "angularAxes" : "linearAxes", axes).add("min", low).add("max", high);
}

JsonObject distance_limit(const Joint& joint) {
  const float start = length(narrow(joint.anchor - joint.anchor_b.value_or(joint.anchor)));
  const Json axes = list_of(0, 1, 2);
  if (joint.spring) {
    const float rest = joint.spring->rest.value_or(start);
    return limit(false, axes, rest, rest)
        .add("stiffness", joint.spring->stiffness)
        .add("damping", joint.spring->damping);
  }
  if (joint.limits) return limit(false, axes, joint.limits->low, joint.limits->high);
  return joint.motor ? JsonObject().add("linearAxes", axes).add("min", 0) : limit(false, axes, start, start);
}

/// A hinge turns about the X axis of its frame, and a slider runs along it.
Json limits_of(const Joint& joint) {
  if (joint.type == JointType::distance) return list_of(distance_limit(joint).done());
  const bool turns = joint.type == JointType::hinge;
  const bool slides = joint.type == JointType::slider;
  JsonArray limits;
  limits.add(limit(false, slides ? list_of(1, 2) : list_of(0, 1, 2)).done());
  if (joint.type != JointType::ball) limits.add(limit(true, turns ? list_of(1, 2) : list_of(0, 1, 2)).done());
  if (joint.limits && (turns || slides))
    limits.add(limit(turns, list_of(0), joint.limits->low, joint.limits->high).done());
  return limits.done();
}

JsonObject description_of(const Joint& joint) {
  GltfList drives;
  const auto drive = [&] {
    return JsonObject()
        .add("type", joint.type == JointType::hinge ? "angular" : "linear")
        .add("mode", "force")
        .add("axis", 0);
  };
  const bool has_axis = joint.type == JointType::hinge || joint.type == JointType::slider;
  if (has_axis && joint.motor) {
    // A drive pushes in proportion to its lack of speed; this one gives its all at a thousandth of a unit too slow.
    const auto [speed, force] = *joint.motor;
    drives.add(drive().add("velocityTarget", speed).add("damping", 1000 * force).add("maxForce", force));
  }
  if (has_axis && joint.spring) {
    JsonObject spring = drive().add("positionTarget", joint.spring->rest.value_or(0)).add("velocityTarget", 0);
    drives.add(spring.add("stiffness", joint.spring->stiffness).add("damping", joint.spring->damping));
  }
  JsonObject description;
  drives.put(description.add("limits", limits_of(joint)), "drives");
  return description;
}

}  // namespace

std::vector<std::vector<int>> write_joints(const Scene& scene, GltfLists& lists) {
  std::vector<std::vector<int>> children(scene.bodies.size() + 1);
  const auto is_parked = [&](int body) { return body != the_world && scene.bodies[body].start.parked; };
  for (const Joint& joint : scene.joints) {
    if (is_parked(joint.a) || is_parked(joint.b)) continue;
    const Vec3 x = normalise(joint.axis);
    const Quat frame = rotation_of({x, perpendicular(x), cross(x, perpendicular(x))});
    const auto add_end = [&](JsonObject node, int body, Position anchor) {
      const BodyState start = body == the_world ? BodyState{} : scene.bodies[body].start;
      add_pose(node, widen(unrotate(start.rotation, narrow(anchor - start.position))), inverse(start.rotation) * frame);
      const int index = lists.nodes.add(node.add("name", "joint"));
      (body == the_world ? children.back() : children[body]).push_back(index);
      return index;
    };
    JsonObject link;
    link.add("connectedNode", add_end(JsonObject(), joint.a, joint.anchor));
    link.add("joint", lists.joints.share(description_of(joint)));
    JsonObject node;
    add_physics(node, JsonObject().add("joint", link.done()));
    add_extras(node, joint);
    add_end(node, joint.b, joint.type == JointType::distance ? joint.anchor_b.value_or(joint.anchor) : joint.anchor);
  }
  return children;
}

}  // namespace topple::models
