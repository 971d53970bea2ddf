#pragma once

#include <optional>

#include "app/render/camera.h"

namespace topple::app {

/// A place in the window, with Y down.
using Pixel = glm::vec2;

/// The part of the window that shows the scene, and the camera that it shows it through.
struct ViewFrame {
  Camera camera;
  Pixel corner{0};
  Pixel size{1};

  [[nodiscard]] float aspect() const { return size.x / size.y; }
  /// A movement, in the camera's units.
  [[nodiscard]] glm::vec2 on_screen(Pixel moved) const { return moved / size * glm::vec2(2, -2); }
  [[nodiscard]] glm::vec2 screen_of(Pixel pixel) const { return on_screen(pixel - corner) + glm::vec2(-1, 1); }
  [[nodiscard]] Ray ray_at(Pixel pixel) const { return camera.ray_through(screen_of(pixel), aspect()); }
  [[nodiscard]] float depth_of(Vec3 point) const { return dot(point - camera.eye(), camera.forward()); }
  [[nodiscard]] float metres_per_pixel(Vec3 point) const { return 2 * Camera::half_height * depth_of(point) / size.y; }

  /// None for a point behind the camera.
  [[nodiscard]] std::optional<Pixel> pixel_of(Vec3 point) const {
    if (depth_of(point) <= 0) return std::nullopt;
    return corner + (camera.project(point, aspect()) * glm::vec2(1, -1) + 1.0F) * size / 2.0F;
  }

  /// Where the ray through a pixel meets a plane. None where it misses, or only grazes it.
  [[nodiscard]] std::optional<Vec3> on_plane(Pixel pixel, Vec3 point, Vec3 normal) const {
    const Ray ray = ray_at(pixel);
    const float closing = dot(ray.direction, normal);
    const float gap = dot(point - ray.origin, normal);
    if (abs(closing) < 0.02F || gap / closing < 0) return std::nullopt;
    return ray.origin + ray.direction * (gap / closing);
  }
};

}  // namespace topple::app
