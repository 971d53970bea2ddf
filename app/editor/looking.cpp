// The editor's calls that look at the scene, and change nothing in it.
#include <algorithm>
#include <utility>

#include "app/editor/aim.h"
#include "app/editor/editor.h"

namespace topple::app {
namespace {

/// Past this many bodies, it is quicker to read them all.
constexpr int most_single_reads = 32;

}  // namespace

const std::vector<BodyState>& Editor::states() {
  if (gesture_ && !gesture_->edit) return gesture_->states;
  if (states_of_ == timeline_.changes()) return states_;
  if (timeline_.step() > 0) {
    states_ = timeline_.settle().states();
  } else {
    states_.resize(document().bodies.size());
    std::ranges::transform(document().bodies, states_.begin(), &Body::start);
  }
  states_of_ = timeline_.changes();
  return states_;
}

BodyState Editor::state(int id) {
  if (timeline_.step() == 0) return document().bodies.at(id).start;
  if ((gesture_ && !gesture_->edit) || states_of_ == timeline_.changes()) return states().at(id);
  Simulation& simulation = timeline_.settle();
  if (std::exchange(reads_of_, timeline_.changes()) != timeline_.changes()) single_reads_ = 0;
  return ++single_reads_ > most_single_reads ? states().at(id) : simulation.state(id);
}

std::optional<Touch> Editor::touch(const Ray& ray) {
  timeline_.settle();
  const std::optional<RayHit> hit = pick(live(), ray).hit;
  if (!hit || (hit->body == the_world && hit->distance > 8 * camera.distance)) return std::nullopt;
  Position point = widen(ray.origin) + widen(ray.direction) * double{hit->distance};
  if (hit->body == the_world) point.y = 0;
  return Touch{hit->body, point, hit->normal};
}

void Editor::frame_scene() { camera.frame(subject_of(document(), live().layout, states()), aspect_); }

void Editor::zoom(const Ray& ray, float factor) {
  const std::optional<Touch> found = touch(ray);
  if (!found) return camera.zoom(factor, camera.target);
  // The orbit's centre slides to the depth of the hit. That changes nothing on the screen.
  const Vec3 eye = camera.eye();
  const float depth = dot(narrow(found->point) - ray.origin, camera.forward());
  camera.distance = clamp(depth, 0.85F * camera.distance, 1.15F * camera.distance);
  camera.target = eye + camera.forward() * camera.distance;
  camera.zoom(factor, narrow(found->point));
}

void Editor::look_from_start() {
  const Take& take = timeline_.take();
  camera = take.commands.empty() ? live().opening_view(aspect_) : view_of_build(*take.start, take, aspect_);
}

}  // namespace topple::app
