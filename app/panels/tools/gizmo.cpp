#include "app/panels/tools/gizmo.h"

#include <cmath>
#include <glm/geometric.hpp>

namespace topple::app {
namespace {

constexpr Vec3 upward{0, 1, 0};
constexpr int ring_sides = 64;
constexpr float least_scale = 0.02F;

Vec3 axis_of(const Gizmo& gizmo, Handle handle) {
  return handle == Handle::middle ? upward : rotate(gizmo.frame.rotation, unit_axis(static_cast<int>(handle)));
}

float distance_to_line(Pixel cursor, const std::vector<Pixel>& line) {
  float nearest = huge;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const Pixel from = line[i == 0 ? 0 : i - 1];
    const Pixel span = line[i] - from;
    const float along = clamp(glm::dot(cursor - from, span) / max(glm::dot(span, span), 1e-6F), 0.0F, 1.0F);
    nearest = min(nearest, glm::distance(cursor, from + span * along));
  }
  return nearest;
}

/// From one cursor to the other, on a plane through the gizmo's middle.
std::optional<Vec3> travel(Vec3 middle, Vec3 normal, Pixel from, Pixel to, const ViewFrame& view) {
  const std::optional<Vec3> start = view.on_plane(from, middle, normal);
  const std::optional<Vec3> end = view.on_plane(to, middle, normal);
  return start && end ? std::optional(*end - *start) : std::nullopt;
}

std::optional<GizmoChange> slide(Vec3 middle, Vec3 axis, bool along, Pixel from, Pixel to, const ViewFrame& view) {
  const Vec3 sight = middle - view.camera.eye();
  const std::optional<Vec3> moved =
      travel(middle, along ? normalise(sight - axis * dot(sight, axis)) : axis, from, to, view);
  if (!moved) return std::nullopt;
  const Vec3 on_axis = axis * dot(*moved, axis);
  return GizmoChange{.shift = along ? on_axis : *moved - on_axis};
}

std::optional<GizmoChange> turn(Vec3 middle, Vec3 axis, Pixel from, Pixel to, const ViewFrame& view) {
  const std::optional<Vec3> start = view.on_plane(from, middle, axis);
  const std::optional<Vec3> end = view.on_plane(to, middle, axis);
  if (!start || !end) return std::nullopt;
  const Vec3 a = *start - middle;
  const Vec3 b = *end - middle;
  return GizmoChange{.axis = axis, .radians = std::atan2(dot(cross(a, b), axis), dot(a, b))};
}

float nearest_multiple(float value, float step) { return std::round(value / step) * step; }

}  // namespace

std::vector<Pixel> Gizmo::outline(Handle handle, const ViewFrame& view) const {
  const std::optional<Pixel> middle = view.pixel_of(frame.position);
  if (!middle) return {};
  if (handle == Handle::middle) return kind == GizmoKind::rotate ? std::vector<Pixel>{} : std::vector{*middle};
  const Vec3 axis = axis_of(*this, handle);
  const float facing = abs(dot(axis, normalise(frame.position - view.camera.eye())));
  const float arm = pixels * view.metres_per_pixel(frame.position);
  std::vector<Pixel> line;
  const auto add = [&](Vec3 offset) { line.push_back(view.pixel_of(frame.position + offset * arm).value_or(*middle)); };
  if (kind == GizmoKind::rotate && facing > 0.1F) {
    for (int i = 0; i <= ring_sides; ++i) add(rotate(turn_about(axis, 2.0 * pi * i / ring_sides), perpendicular(axis)));
  } else if (kind != GizmoKind::rotate && facing < 0.985F) {
    add(axis * 0.22F);
    add(axis);
  }
  return line;
}

std::optional<Handle> Gizmo::handle_at(Pixel cursor, const ViewFrame& view) const {
  float nearest = 0.13F * pixels;
  std::optional<Handle> found;
  for (const Handle handle : {Handle::middle, Handle::x, Handle::y, Handle::z}) {
    const float distance = distance_to_line(cursor, outline(handle, view));
    if (distance >= nearest) continue;
    nearest = distance;
    found = handle;
  }
  return found;
}

std::optional<GizmoChange> Gizmo::drag(Handle handle, Pixel from, Pixel to, const ViewFrame& view) const {
  const Vec3 axis = axis_of(*this, handle);
  if (kind == GizmoKind::move) return slide(frame.position, axis, handle != Handle::middle, from, to, view);
  if (kind == GizmoKind::rotate) return turn(frame.position, axis, from, to, view);
  const std::optional<Pixel> middle = view.pixel_of(frame.position);
  if (!middle) return std::nullopt;
  // A drag that starts at the middle has no length to compare with, so there right and up make larger.
  const Pixel start = from - *middle;
  const Pixel lever = glm::length(start) > 0.2F * pixels ? start : Pixel(pixels, -pixels) * 0.7F;
  const float factor = max(1 + glm::dot(to - from, lever) / glm::dot(lever, lever), least_scale);
  const Vec3 affected = handle == Handle::middle ? splat(1) : unit_axis(static_cast<int>(handle));
  return GizmoChange{.scale = splat(1) + affected * (factor - 1)};
}

GizmoChange snapped(GizmoChange change, float cell) {
  const auto [shift, axis, radians, scale] = change;
  const auto tenths = [](float factor) { return max(std::round(factor * 10) / 10, 0.1F); };
  return {{nearest_multiple(shift.x, cell), nearest_multiple(shift.y, cell), nearest_multiple(shift.z, cell)},
          axis,
          nearest_multiple(radians, pi / 12),
          {tenths(scale.x), tenths(scale.y), tenths(scale.z)}};
}

}  // namespace topple::app
