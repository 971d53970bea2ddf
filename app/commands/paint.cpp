#include "app/commands/paint.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "app/capture/destiny.h"
#include "app/capture/film_clock.h"
#include "app/capture/frame_plan.h"
#include "app/capture/projection.h"
#include "app/commands/progress.h"
#include "app/tell.h"
#include "engine/io/blame.h"
#include "engine/io/files.h"
#include "engine/io/suggestion.h"
#include "engine/scene/file/scene_file.h"

namespace topple {
namespace {

/// The camera arrives this far through the film, and the picture is then left to be looked at.
constexpr double share_of_move = 0.8;

/// Unless an angle is given, a heap that is flat is seen from above.
app::Camera view_of_heap(const app::LiveScene& live, float aspect, std::optional<app::ViewAngle> angle, bool turns) {
  constexpr app::ViewAngle from_above{0, 70};
  const std::array heap{app::heap_of(live.scene, live.simulation->states())};
  if (is_empty(heap[0])) return {};
  const Vec3 size = heap[0].high - heap[0].low;
  if (!angle && size.y < min(size.x, size.z)) angle = from_above;
  return app::framed(app::opening_camera(heap, live.layout.body_size, aspect), heap, aspect, angle, turns);
}

}  // namespace

Project paint_film(Backend& backend, Project project, const Bitmap& picture, const std::string& source, float aspect,
                   std::optional<app::ViewAngle> angle) {
  Film film = project.film;
  const std::optional<int> steps = film.end ? std::optional(steps_of_film(project)) : std::nullopt;
  const int least_steps = step_count({.seconds = app::end_of(film, 0)}, project.document.settings);
  app::Destiny destiny(backend, std::move(project), source, steps, least_steps);
  app::Rehearsal& run = destiny.run();
  const bool turns = film.turntable_deg != 0;
  const app::Camera opening = run.opening_view(aspect, std::nullopt, turns);
  for (Progress progress(source, destiny.most_steps()); destiny.has_steps_left(); progress.show(run.steps())) {
    destiny.step();
  }
  if (const auto warning = destiny.warning()) tell(*warning);

  if (!film.end) film.end = std::max(film.start, static_cast<double>(run.steps()) * run.dt());
  if (film.keys.empty()) {
    const double arrival = std::lerp(film.start, *film.end, share_of_move);
    if (arrival > film.start) film.keys.push_back(app::key_of(opening, film.start));
    film.keys.push_back(app::key_of(view_of_heap(run.settled(), aspect, angle, turns), arrival));
  }
  const app::Camera camera = app::CameraPath(film, {}).at(app::FilmClock(film).film_time(*film.end));
  Project painted = blaming(source, [&] { return destiny.painted(picture, camera, aspect); });
  painted.film = std::move(film);
  return painted;
}

int run_paint(const PaintOptions& options) {
  check_size(options.size, {1, 1});
  if (!has_extension(options.output, ".topple") && !has_extension(options.output, ".json")) {
    throw InputError(fmt::format("-o {} must end in .topple", quote(options.output)));
  }
  refuse_clashes(std::array{options.scene.source, options.picture}, std::array{std::optional(options.output)});
  OutputFile file(options.output);
  const Bitmap picture = read_bitmap(options.picture);
  Project project = open_film(options.scene, options.step, options.film);
  const auto backend = open_backend(options.scene);
  file.write(format_project(paint_film(*backend, std::move(project), picture, options.scene.source,
                                       options.size.aspect(), options.film.angle)));
  file.commit();
  return 0;
}

}  // namespace topple
