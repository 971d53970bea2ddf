#include "app/render/scene_layout.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "app/render/shape_bounds.h"

namespace topple::app {
namespace {

float median_size(const Scene& scene, std::span<const Aabb> shape_bounds) {
  std::vector<float> volumes;
  for (const Body& body : scene.bodies) {
    const Vec3 size = size_of(shape_bounds[body.shape]);
    if (body.motion == Motion::dynamic) volumes.push_back(size.x * size.y * size.z);
  }
  if (volumes.empty()) return 1;
  const auto middle = volumes.begin() + std::ssize(volumes) / 2;
  std::ranges::nth_element(volumes, middle);
  return std::cbrt(*middle);
}

std::optional<Wall> as_wall(const Scene& scene, int id, const Aabb& moving, float body_size) {
  const Body& body = scene.bodies[id];
  const auto* box = std::get_if<BoxShape>(&scene.shapes[body.shape]);
  if (box == nullptr || is_empty(moving)) return std::nullopt;
  const Pose pose = pose_of(body.start);
  const float thickness = least(box->size);
  const int thin_axis = box->size.x == thickness ? 0 : (box->size.y == thickness ? 1 : 2);
  const Vec3 normal = rotate(pose.rotation, unit_axis(thin_axis));
  const Vec3 side = cross(normal, {0, 1, 0});
  const float width = dot(abs(unrotate(pose.rotation, side)), box->size);
  const float height = size_of(bounds_of(bounds_of(*box), pose)).y;
  const bool upright = abs(normal.y) < 0.3F;
  const bool hides = height > max(3 * body_size, 3 * thickness) && width > 0.6F * dot(abs(side), size_of(moving));
  if (!upright || !hides) return std::nullopt;
  return Wall{id, pose, box->size * 0.5F, normal * sign(dot(centre(moving) - pose.position, normal))};
}

/// Takes in the ground where the bodies are near enough to land in view.
Aabb down_to_ground(const Aabb& box) {
  const Vec3 foot{box.low.x, 0, box.low.z};
  return box.low.y < 0.75F * greatest(size_of(box)) || box.low.y < 30 * least(size_of(box)) ? merge(box, foot) : box;
}

}  // namespace

bool Wall::is_see_through(Vec3 eye) const { return dot(eye - pose.position, inward) < 0; }

float Wall::exit_distance(const Ray& ray) const {
  const Vec3 origin = inverse(pose) * ray.origin;
  const Vec3 direction = unrotate(pose.rotation, ray.direction);
  float exit = huge;
  for (int axis = 0; axis < 3; ++axis) {
    if (direction[axis] != 0)
      exit = min(exit, (sign(direction[axis]) * half_size[axis] - origin[axis]) / direction[axis]);
  }
  return exit;
}

SceneLayout measure_layout(const Scene& scene, std::span<const BodyState> states) {
  std::vector<Aabb> shape_bounds;
  shape_bounds.reserve(scene.shapes.size());
  for (const Shape& shape : scene.shapes) shape_bounds.push_back(bounds_of(shape));
  const auto bounds_of_body = [&](int id) {
    const BodyState& state = states.empty() ? scene.bodies[id].start : states[id];
    return state.parked ? Aabb{} : bounds_of(shape_bounds[scene.bodies[id].shape], pose_of(state));
  };

  Aabb moving;
  std::vector<int> fixed;
  for (int id = 0; id < std::ssize(scene.bodies); ++id) {
    if (scene.bodies[id].motion == Motion::fixed)
      fixed.push_back(id);
    else
      moving = merge(moving, bounds_of_body(id));
  }

  SceneLayout layout{.body_size = median_size(scene, shape_bounds)};
  Aabb subject = moving;
  for (const int id : fixed) {
    const Aabb box = bounds_of_body(id);
    const bool is_backdrop = !is_empty(moving) && greatest(size_of(box)) > 40 * greatest(size_of(moving));
    if (const auto wall = as_wall(scene, id, moving, layout.body_size))
      layout.walls.push_back(*wall);
    else if (!is_backdrop)
      subject = merge(subject, box);
  }
  for (const Joint& joint : scene.joints) {
    if (joint.b == the_world) subject = merge(subject, narrow(joint.anchor_b.value_or(joint.anchor)));
  }
  if (!is_empty(subject)) layout.subject = scene.ground ? down_to_ground(subject) : subject;
  return layout;
}

Camera opening_camera(const SceneLayout& layout, float aspect) {
  const Vec3 size = size_of(layout.subject);
  Camera camera;
  // A flat scene is seen more from above, and a thin one from its broad side.
  camera.pitch = size.y < 0.15F * min(size.x, size.z) ? 0.55F : 0.3F;
  if (size.x < 0.3F * size.z) camera.yaw = pi / 2 - camera.yaw;
  camera.frame(layout.subject, aspect);
  camera.distance = max(camera.distance, 10 * layout.body_size);
  return camera;
}

}  // namespace topple::app
