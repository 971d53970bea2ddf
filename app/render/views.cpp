#include "app/render/views.h"

#include <cmath>
#include <glm/matrix.hpp>

namespace topple::app {
namespace {

glm::vec4 row(Vec3 axis, float offset = 0) { return {axis.x, axis.y, axis.z, offset}; }

}  // namespace

View view_from(const Camera& camera, ImageSize size) {
  const float half_width = Camera::half_height * size.aspect();
  const float near = 0.002F * camera.distance;
  const glm::mat4 rows(row(camera.right() / half_width), row(camera.up() / Camera::half_height), row({}, near),
                       row(camera.forward()));
  return {.to_clip = glm::transpose(rows),
          .origin = camera.eye(),
          .right = camera.right() * half_width,
          .width = static_cast<float>(size.width),
          .up = camera.up() * Camera::half_height,
          .height = static_cast<float>(size.height),
          .forward = camera.forward(),
          .near = near};
}

View view_from_sun(Vec3 focus, float radius, int texels) {
  const Camera sun{.yaw = -0.62F, .pitch = 0.8F};
  const float half = std::exp2(std::ceil(4 * std::log2(radius)) / 4);
  const auto side = static_cast<float>(texels);
  const auto to_texel = [&](Vec3 axis) { return axis * std::remainder(dot(focus, axis), 2 * half / side); };
  const glm::mat4 rows(row(sun.right() / half), row(sun.up() / half), row(sun.forward() / (-32 * half), 0.5F),
                       row({}, 1));
  return {.to_clip = glm::transpose(rows),
          .origin = focus - to_texel(sun.right()) - to_texel(sun.up()),
          .parallel = 1,
          .right = sun.right() * half,
          .width = side,
          .up = sun.up() * half,
          .height = side,
          .forward = sun.forward()};
}

}  // namespace topple::app
