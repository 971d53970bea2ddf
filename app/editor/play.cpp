// The editor's actions that belong to a run, and leave what was built as it is.
#include <algorithm>

#include "app/editor/aim.h"
#include "app/editor/editor.h"
#include "engine/particles/particles.h"
#include "engine/scene/materials.h"

namespace topple::app {
namespace {

/// At a given multiple of this speed, a throw over `distance` looks the same at any scale.
float natural_speed(float distance) { return sqrt(9.81F * distance); }

}  // namespace

/// Step 0 is kept for building, so that a rewind to the start finds no ball in the air.
void Editor::play(const std::string& label, const std::function<std::optional<Change>()>& plan) {
  end_gesture();
  if (timeline_.step() == 0) step();
  perform(label, plan);
  playback.set_playing(true);
}

bool Editor::grab(const Ray& ray) {
  const auto find_hold = [&] {
    const std::optional<Touch> found = touch(ray);
    const bool moves = found && found->body != the_world && document().bodies[found->body].motion == Motion::dynamic;
    return moves ? found : std::nullopt;
  };
  release();
  if (!find_hold()) return false;
  std::optional<Touch> hold;
  play("Grab", [&] {
    hold = find_hold();  // again, since the first step may give the bodies other ids
    return hold ? std::optional(Change{.grab = Grab{hold->body, hold->point}}) : std::nullopt;
  });
  if (hold) grab_depth_ = dot(narrow(hold->point) - ray.origin, camera.forward());
  return is_holding();
}

void Editor::drag(const Ray& ray) {
  if (!grab_depth_) return;
  float distance = *grab_depth_ / max(dot(ray.direction, camera.forward()), 0.1F);
  // Pulled down past the ground, a body slides over it instead of being pressed in.
  if (document().ground && ray.origin.y > 0 && point_on(ray, distance).y < 0)
    distance = -ray.origin.y / ray.direction.y;
  const Vec3 target = point_on(ray, distance);
  constexpr float furthest = 1e6F;
  if (is_finite(target) && greatest(abs(target)) < furthest && timeline_.past().back().change->pull != widen(target))
    pull_ = widen(target);
}

void Editor::release() {
  pull_.reset();
  if (std::exchange(hand_, std::nullopt)) timeline_.perform({.hand = Hand{}});
  if (!is_holding()) return;
  end_gesture();
  grab_depth_.reset();
  timeline_.perform({.release = true});
}

void Editor::begin_hand(const Hand& hand) {
  release();
  play(hand.pour ? "Pour" : "Stir", [&] { return Change{.hand = hand}; });
  hand_ = recorded_hand_ = hand;
}

void Editor::move_hand(const Hand& hand) {
  if (hand_) hand_ = hand;
}

void Editor::note_stopped_taps() {
  constexpr int steps_per_look = 30;
  const bool flows = hand_ || !document().media.particles.taps.empty();
  if (!flows || taps_noted_ == revision_ || timeline_.step() % steps_per_look != 0) return;
  if (const ParticleStats stats = simulation().particles().stats(); stats.stopping_limit > 0) {
    notices.say(stopped_tap_message(stats));
    taps_noted_ = revision_;
  }
}

void Editor::shoot(const Ray& ray) {
  play("Shoot", [&] {
    const std::optional<Touch> found = touch(ray);
    const float range = found ? length(narrow(found->point) - ray.origin) : camera.distance;
    // Sizes go in doublings, so that the balls of a run share a few shapes.
    float radius = 0.75F * live().layout.body_size;
    while (radius > range / 20 && radius > 1e-4F) radius /= 2;
    while (radius < range / 70) radius *= 2;
    const float start = max(0.25F * range, pick(live(), ray).clear_from + 2 * radius);
    Vec3 from = point_on(ray, max(min(start, range - 2 * radius), 0.0F));
    if (document().ground) from.y = max(from.y, radius);
    const Vec3 to = point_on(ray, range);
    const float seconds = max(length(to - from), radius) / (2.5F * natural_speed(max(range, radius)));
    Body ball{.start = {.position = widen(from),
                        .velocity = launch_velocity(from, to, document().settings.gravity, seconds)}};
    make_of(ball, materials::steel);
    return Change{.added = document_of(SphereShape{radius}, ball), .shot = true};
  });
}

void Editor::explode(const Ray& ray, float strength) {
  const std::optional<Touch> found = touch(ray);
  if (!found) return;
  const float radius = strength * length(narrow(found->point) - ray.origin) / 10;
  explode({found->point, radius, 3 * natural_speed(radius)});
}

void Editor::explode(const Blast& blast) {
  play("Explode", [&] { return Change{.blast = blast}; });
}

}  // namespace topple::app
