#include "app/editor/editor.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "app/capture/new_file.h"
#include "app/commands/progress.h"
#include "app/editor/aim.h"
#include "app/editor/snapshot.h"
#include "app/render/shape_bounds.h"
#include "engine/io/blame.h"
#include "engine/scene/file/scene_file.h"
#include "engine/scene/generators/palette.h"

namespace topple::app {
namespace {

constexpr float steel_density = 7800;
constexpr float earth_gravity = 9.81F;

/// Where the ray meets something; but not at the horizon, where a pixel is worth a kilometre.
std::optional<RayHit> within_reach(const Pick& found, const Camera& camera) {
  return found.hit && found.hit->distance < 8 * camera.distance ? found.hit : std::nullopt;
}

}  // namespace

Editor::Editor(Backend& backend, Scene scene, SceneOptions options, const RunOptions& run)
    : backend_(&backend), options_(std::move(options)), run_(run), live_(backend, std::move(scene), run) {
  look_from_start();
}

void Editor::start(Scene scene) {
  LiveScene next(*backend_, std::move(scene), run_);
  next.edition = live_.edition + 1;
  live_ = std::move(next);
  shot_balls_.clear();
  ghost_.reset();
  grab_depth_.reset();
  notices.dismiss_errors();
  ++changes_;
}

void Editor::open(const std::string& source) {
  SceneOptions options = options_;
  options.source = source;
  Scene scene = open_scene(options);
  blaming(source, [&] { start(std::move(scene)); });
  options_ = options;
  look_from_start();
  unsaved_ = false;
}

void Editor::reset() {
  std::vector<bool> was_shot(live_.scene.bodies.size());
  for (const int ball : shot_balls_) was_shot[ball] = true;
  const float body_size = live_.layout.body_size;
  start(without_bodies(live_.scene, was_shot));
  live_.layout.body_size = body_size;
}

std::filesystem::path Editor::save(const std::filesystem::path& folder) {
  const Scene scene = snapshot_of(live_.scene, live_.simulation->states(), live_.simulation->broken_joints());
  auto path = write_new_file(folder, ".topple", [&](const auto& file) { write_scene_file(file, scene); });
  notices.say("Saved the scene as " + path.string());
  unsaved_ = false;
  return path;
}

void Editor::step() {
  live_.simulation->step();
  ++changes_;
}

void Editor::advance(double elapsed) {
  const Stopwatch clock;
  const auto wait = [&] {
    live_.simulation->finish();
    return clock.ms() / 1000;
  };
  if (!attempt([&] { playback.advance(elapsed, live_.scene.settings.dt, [&] { step(); }, wait); })) {
    playback.set_playing(false);
  }
}

void Editor::single_step() {
  playback.set_playing(false);
  step();
  live_.simulation->finish();
}

void Editor::set_settings(const Settings& settings) {
  live_.simulation->set_settings(settings);
  live_.scene.settings = settings;
}

void Editor::set_timing(TimerLevel timers, LaunchMode launch) {
  live_.simulation->set_timing(timers, launch);
  run_.timers = timers;
  run_.launch = launch;
}

void Editor::frame_scene() { camera.frame(subject_of(live_.scene, live_.layout, live_.simulation->states()), aspect_); }

void Editor::zoom(const Ray& ray, float factor) {
  if (const auto hit = within_reach(pick(live_, ray), camera)) {
    // The orbit's centre slides to the depth of the hit. That changes nothing on the screen.
    const Vec3 eye = camera.eye();
    const float depth = hit->distance * dot(ray.direction, camera.forward());
    camera.distance = clamp(depth, 0.85F * camera.distance, 1.15F * camera.distance);
    camera.target = eye + camera.forward() * camera.distance;
    camera.zoom(factor, point_on(ray, hit->distance));
  } else {
    camera.zoom(factor, camera.target);
  }
}

int Editor::share_shape(const Shape& shape) {
  std::vector<Shape>& shapes = live_.scene.shapes;
  const auto found = std::ranges::find(shapes, shape);
  const auto index = static_cast<int>(found - shapes.begin());
  if (found == shapes.end()) shapes.push_back(shape);
  return index;
}

void Editor::add_body(const Body& body) {
  live_.scene.bodies.push_back(body);
  try {
    live_.simulation->extend(live_.scene);
  } catch (...) {
    live_.scene.bodies.pop_back();
    throw;
  }
  ++changes_;
}

void Editor::aim_toy(const Toy& toy, float scale, const Ray& ray) {
  const Shape shape = toy.make(scale * live_.layout.body_size);
  const RayHit hit = within_reach(pick(live_, ray), camera).value_or(RayHit{.distance = camera.distance});
  const Vec3 place = resting_place(shape, point_on(ray, hit.distance), hit.normal, live_.scene.ground.has_value());
  ghost_ = Ghost{std::make_shared<Scene>(Scene{.shapes = {shape}, .bodies = {Body{}}}), {place}};
}

void Editor::drop_toy(const Toy& toy) {
  const std::optional<Ghost> ghost = std::exchange(ghost_, std::nullopt);
  if (!ghost) return;
  add_body({.shape = share_shape(ghost->item->shapes[0]),
            .start = {widen(ghost->pose.position), ghost->pose.rotation},
            .colour = toy.colour});
  unsaved_ = true;
}

bool Editor::grab(const Ray& ray) {
  const std::optional<RayHit> hit = pick(live_, ray).hit;
  if (!hit || hit->body == the_world || live_.scene.bodies[hit->body].motion != Motion::dynamic) return false;
  live_.simulation->grab(hit->body, widen(point_on(ray, hit->distance)));
  grab_depth_ = hit->distance * dot(ray.direction, camera.forward());
  playback.set_playing(true);
  return true;
}

void Editor::drag(const Ray& ray) {
  if (!grab_depth_) return;
  float distance = *grab_depth_ / max(dot(ray.direction, camera.forward()), 0.1F);
  // Pulled down past the ground, a body slides over it instead of being pressed in.
  if (live_.scene.ground && ray.origin.y > 0 && point_on(ray, distance).y < 0)
    distance = -ray.origin.y / ray.direction.y;
  live_.simulation->move_grab(widen(point_on(ray, distance)));
}

void Editor::release() {
  if (std::exchange(grab_depth_, std::nullopt)) live_.simulation->release_grab();
}

void Editor::shoot(const Ray& ray) {
  const Pick found = pick(live_, ray);
  const float range = within_reach(found, camera).value_or(RayHit{.distance = camera.distance}).distance;
  // Sizes go in doublings, so that the balls of a session share a few shapes.
  float radius = 0.75F * live_.layout.body_size;
  while (radius < range / 70) radius *= 2;
  const float start = max(0.25F * range, found.clear_from + 2 * radius);
  Vec3 from = point_on(ray, max(min(start, range - 2 * radius), 0.0F));
  if (live_.scene.ground) from.y = max(from.y, radius);
  const Vec3 to = point_on(ray, range);
  // At a given multiple of this speed, a shot looks the same at any scale.
  const float speed = 2.5F * sqrt(earth_gravity * range);
  const Vec3 velocity = launch_velocity(from, to, live_.scene.settings.gravity, max(length(to - from), radius) / speed);
  add_body({.shape = share_shape(SphereShape{radius}),
            .start = {.position = widen(from), .velocity = velocity},
            .density = steel_density,
            .colour = steel_colour});
  shot_balls_.push_back(static_cast<int>(live_.scene.bodies.size()) - 1);
  playback.set_playing(true);
}

}  // namespace topple::app
