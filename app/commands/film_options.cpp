#include "app/commands/film_options.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/capture/frame_plan.h"
#include "app/commands/number_list.h"
#include "engine/io/blame.h"
#include "engine/io/suggestion.h"
#include "engine/scene/file/format.h"
#include "engine/scene/film_rules.h"

namespace topple {

CameraKey parse_camera_key(std::string_view text) {
  constexpr NumberRange place = scene_format::ranges::position;
  const std::vector<double> numbers = parse_parts(text, {{"TIME", film_rules::time},
                                                         {"YAW", film_rules::yaw},
                                                         {"PITCH", film_rules::pitch},
                                                         {"DISTANCE", film_rules::distance},
                                                         {"X", place, 0},
                                                         {"Y", place, 0},
                                                         {"Z", place, 0}});
  const std::vector<float> floats(numbers.begin(), numbers.end());
  return {numbers[0], {floats[4], floats[5], floats[6]}, floats[3], floats[1], floats[2]};
}

SlowMotion parse_slow_motion(std::string_view text) {
  const std::vector<double> numbers = parse_parts(
      text, {{"FROM", film_rules::time}, {"TO", film_rules::time}, {"SPEED", film_rules::speed, SlowMotion{}.speed}});
  return {numbers[0], numbers[1], numbers[2]};
}

app::ViewAngle parse_view_angle(std::string_view text) {
  const std::vector<double> numbers =
      parse_parts(text, {{"YAW", film_rules::yaw}, {"PITCH", film_rules::pitch}, {"ZOOM", {1e-3, 1e3}, 1}});
  return {static_cast<float>(numbers[0]), static_cast<float>(numbers[1]), static_cast<float>(numbers[2])};
}

Project open_film(const SceneOptions& scene, const StepOptions& stepping, const FilmOptions& options) {
  Project project = open_project(scene);
  Film& film = project.film;
  const Settings& settings = project.document.settings;
  film.look = options.look.value_or(film.look);
  film.start = options.start.value_or(film.start);
  if (options.angle || !options.keys.empty()) film.keys = options.keys;
  if (!options.slow.empty()) film.slow = options.slow;
  film.turntable_deg = static_cast<float>(options.turntable_deg.value_or(film.turntable_deg));
  film.motion_blur = static_cast<float>(options.motion_blur.value_or(film.motion_blur));
  if (stepping.seconds || stepping.steps != length_of_film) {
    const double steps = step_count(stepping, settings);
    film.end = stepping.seconds.value_or(steps * settings.dt);
  }
  film_rules::put_in_order(film);
  return project;
}

int steps_of_film(const Project& project) {
  const Settings& settings = project.document.settings;
  const auto& [commands, checkpoints] = project.recording;
  const std::int64_t recorded =
      std::max(commands.empty() ? 0 : commands.back().step, checkpoints.empty() ? 0 : checkpoints.back().step);
  const double usual = static_cast<double>(std::max<std::int64_t>(StepOptions{}.steps, recorded)) * settings.dt;
  return blaming("the film's end", [&] { return step_count({.seconds = app::end_of(project.film, usual)}, settings); });
}

}  // namespace topple
