#include "app/render/camera.h"

#include <cmath>

#include "app/render/shape_bounds.h"

namespace topple::app {
namespace {

constexpr float nearest = 0.002F;
constexpr float furthest = 1e6F;

}  // namespace

Vec3 Camera::forward() const {
  return {-std::sin(yaw) * std::cos(pitch), -std::sin(pitch), -std::cos(yaw) * std::cos(pitch)};
}

Vec3 Camera::right() const { return {std::cos(yaw), 0, -std::sin(yaw)}; }
Vec3 Camera::up() const { return cross(right(), forward()); }
Vec3 Camera::eye() const { return target - forward() * distance; }

Ray Camera::ray_through(glm::vec2 screen, float aspect) const {
  return {eye(), normalise(forward() + (right() * (screen.x * aspect) + up() * screen.y) * half_height)};
}

glm::vec2 Camera::project(Vec3 point, float aspect) const {
  const Vec3 offset = point - eye();
  return glm::vec2(dot(offset, right()) / aspect, dot(offset, up())) / (dot(offset, forward()) * half_height);
}

void Camera::orbit(float by_yaw, float by_pitch) {
  yaw = std::remainder(yaw + by_yaw, 2 * pi);
  pitch = clamp(pitch + by_pitch, -pi / 2, pi / 2);
}

void Camera::pan(glm::vec2 screen, float aspect) {
  target -= (right() * (screen.x * aspect) + up() * screen.y) * (half_height * distance);
}

void Camera::zoom(float factor, Vec3 about) {
  const float allowed = clamp(distance * factor, nearest, furthest);
  target = about + (target - about) * (allowed / distance);
  distance = allowed;
}

void Camera::frame(const Aabb& box, float aspect) {
  const float filled = 0.84F * half_height;  // leaves a margin for the panels
  target = centre(box);
  distance = nearest;
  for (const Vec3 corner : corners_of(box)) {
    const Vec3 offset = corner - target;
    const float across = max(abs(dot(offset, right())) / aspect, abs(dot(offset, up())));
    distance = clamp(across / filled - dot(offset, forward()), distance, furthest);
  }
}

}  // namespace topple::app
