#include "app/render/camera.h"

#include <cmath>

#include "app/render/shape_bounds.h"

namespace topple::app {
namespace {

constexpr float nearest = 0.002F;
constexpr float furthest = 1e6F;

float reach(std::span<const Aabb> boxes, Vec3 direction) {
  float most = -huge;
  for (const Aabb& box : boxes) most = max(most, dot(centre(box), direction) + dot(size_of(box), abs(direction)) / 2);
  return most;
}

/// Where an eye is, along `side` and along `forward`.
struct Fit {
  float offset = 0;
  float depth = 0;
};

/// The eye from which two opposite sides of the view, at `slope` to its middle, just touch the boxes.
Fit fit(std::span<const Aabb> boxes, Vec3 side, Vec3 forward, float slope) {
  const float one = reach(boxes, side / slope - forward);
  const float other = reach(boxes, -side / slope - forward);
  return {slope * (one - other) / 2, -(one + other) / 2};
}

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

void Camera::look_around(float by_yaw, float by_pitch) {
  const Vec3 from = eye();
  orbit(by_yaw, by_pitch);
  target = from + forward() * distance;
}

void Camera::pan(glm::vec2 screen, float aspect) {
  target -= (right() * (screen.x * aspect) + up() * screen.y) * (half_height * distance);
}

void Camera::zoom(float factor, Vec3 about) {
  const float allowed = clamp(distance * factor, nearest, furthest);
  target = about + (target - about) * (allowed / distance);
  distance = allowed;
}

void Camera::frame(std::span<const Aabb> boxes, float aspect) {
  const Fit across = fit(boxes, right(), forward(), 0.85F * half_height * aspect);
  const Fit upward = fit(boxes, up(), forward(), 0.8F * half_height);
  const float middle = (reach(boxes, forward()) - reach(boxes, -forward())) / 2;
  target = right() * across.offset + up() * upward.offset + forward() * middle;
  distance = clamp(middle - min(across.depth, upward.depth), nearest, furthest);
}

}  // namespace topple::app
