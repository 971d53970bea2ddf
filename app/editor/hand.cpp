#include "app/editor/hand.h"

#include "app/editor/aim.h"
#include "app/editor/particle_things.h"
#include "engine/particles/particles.h"

namespace topple::app {
namespace {

float spacing_in(Editor& editor) {
  const float running = editor.simulation().particles().spacing();
  return running > 0 ? running : spacing_for(fluid_size_for(editor.camera.distance));
}

}  // namespace

std::optional<Position> point_under(Editor& editor, const Ray& ray) {
  const std::optional<Touch> solid = editor.touch(ray);
  const std::optional<float> particle = editor.simulation().particles().cast_ray(ray);
  if (particle && (!solid || *particle < length(narrow(solid->point) - ray.origin)))
    return widen(point_on(ray, *particle));
  return solid ? std::optional(solid->point) : std::nullopt;
}

std::optional<Hand> pouring_hand(Editor& editor, const Ray& ray, Substance substance) {
  const std::optional<Position> target = point_under(editor, ray);
  if (!target) return std::nullopt;
  const float spacing = spacing_in(editor);
  const float distance = length(narrow(*target) - ray.origin);
  const float height = clamp(distance / 7, 8 * spacing, 40 * spacing);
  const float radius = clamp(distance / 70, 1.8F * spacing, 6 * spacing);
  const Vec3 velocity{0, -sqrt(5 * height), 0};
  return Hand{.pour = Tap{substance, spacing, *target + Position{0, height, 0}, velocity, radius, most_particles}};
}

std::optional<Hand> stirring_hand(Editor& editor, const Ray& ray) {
  const std::optional<Position> target = point_under(editor, ray);
  if (!target) return std::nullopt;
  const float radius = clamp(length(narrow(*target) - ray.origin) / 18, 3 * spacing_in(editor), 1e4F);
  return Hand{.stir = Stir{*target - Position{0, radius / 3, 0}, {}, radius}};
}

Hand moved_hand(Hand hand, Position& grip, const Ray& ray, float seconds) {
  constexpr float radii_per_second = 25;
  const float distance = (static_cast<float>(grip.y) - ray.origin.y) / ray.direction.y;
  Vec3 shift = distance > 0 && distance < 1e5F ? point_on(ray, distance) - narrow(grip) : Vec3{};
  shift.y = 0;
  // It trails the cursor a little, which smooths the jerks of a mouse, and never leaps to the horizon.
  const float radius = hand.stir ? hand.stir->radius : 4 * hand.pour->radius;
  const float farthest = min(radii_per_second * radius, 500.0F) * seconds;
  shift = shift * min(min(20 * seconds, 1.0F), farthest * inverse_or_zero(length(shift)));
  if (length(shift) < 1e-3F * radius) shift = {};
  grip += widen(shift);
  if (hand.pour) hand.pour->position += widen(shift);
  if (hand.stir) hand.stir = {hand.stir->centre + widen(shift), shift * inverse_or_zero(seconds), radius};
  return hand;
}

}  // namespace topple::app
