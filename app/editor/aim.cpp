#include "app/editor/aim.h"

#include <algorithm>

#include "engine/scene/apply.h"

namespace topple::app {

Pick pick(const LiveScene& live, const Ray& ray) {
  const std::vector<Wall>& walls = live.layout.walls;
  Pick found;
  for (std::size_t passed = 0; passed <= walls.size(); ++passed) {
    const Vec3 start = point_on(ray, found.clear_from);
    if (live.scene.ground && ray.origin.y > 0 && start.y <= 0) {
      found.hit = {the_world, -ray.origin.y / ray.direction.y, {0, 1, 0}};
      return {found.hit};
    }
    found.hit = live.simulation->cast_ray({start, ray.direction});
    if (!found.hit) break;
    found.hit->distance += found.clear_from;
    const auto wall = std::ranges::find(walls, found.hit->body, &Wall::body);
    if (wall == walls.end() || !wall->is_see_through(ray.origin)) break;
    found.clear_from = wall->exit_distance(ray) * 1.0001F;
  }
  return found;
}

Camera view_of_build(const Document& start, const Recording& recording, float aspect) {
  const Document built = tidied(final_document({start, recording}));
  const SceneLayout layout = measure_layout(built);
  return opening_camera(subject_of(built, layout, {}), layout.body_size, aspect);
}

Vec3 launch_velocity(Vec3 from, Vec3 to, Vec3 gravity, float seconds) {
  return (to - from) / seconds - gravity * (seconds / 2);
}

}  // namespace topple::app
