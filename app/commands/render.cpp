#include "app/commands/render.h"

#include <fmt/format.h>

#include <array>

#include "app/capture/filming.h"
#include "app/commands/paint.h"
#include "app/commands/progress.h"
#include "app/commands/stop_signals.h"
#include "app/render/headless_context.h"
#include "app/tell.h"
#include "engine/breakdown.h"

namespace topple {
namespace {

app::FilmPlan plan_of(const RenderOptions& options, const Project& project) {
  app::FilmPlan plan = options.plan;
  plan.angle = options.film.angle;
  plan.steps = steps_of_film(project);
  plan.run = options.step.run;
  if (options.takes_photos) {
    plan.photo = options.photo;
    plan.photo->aperture = options.aperture.value_or(project.film.aperture);
  }
  return plan;
}

void draw_frames(app::Filming& filming) {
  while (filming.has_work_left() && !platform::is_stop_signal_waiting()) {
    const app::Filming::Stage stage = filming.stage();
    Progress progress(std::string(stage.unit), stage.total);
    while (filming.has_work_left() && !platform::is_stop_signal_waiting() && filming.stage().unit == stage.unit) {
      filming.advance();
      progress.show(filming.stage().done);
    }
  }
}

/// Says where the frames are.
std::string close_early(app::Filming& filming) {
  try {
    const std::optional<std::string> place = filming.result();
    return place ? "the frames so far are in " + *place : "no frame was written";
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

}  // namespace

int run_render(const RenderOptions& options) {
  const std::string& source = options.scene.source;
  refuse_clashes(std::array{source, options.picture.value_or(source)}, std::array{std::optional(options.plan.output)});
  Project project = open_film(options.scene, options.step, options.film);
  const std::optional<Bitmap> picture = options.picture ? std::optional(read_bitmap(*options.picture)) : std::nullopt;
  app::FilmPlan plan = plan_of(options, project);
  // Painting may yet lengthen the film, and with it the range of frames.
  if (picture) plan.frames.reset();
  app::check_plan(plan, project);
  if (plan.shown_fps() != plan.fps)
    tell(fmt::format("a GIF plays at most {0} frames a second, so this has {0}", plan.shown_fps()));

  std::optional<HeldStopSignals> signals(std::in_place);
  const auto backend = open_backend(options.scene);
  const app::HeadlessContext context;
  if (picture) {
    signals.reset();  // painting is long, and has no file to close
    project = paint_film(*backend, std::move(project), *picture, source, plan.size.aspect(), plan.angle);
    plan = plan_of(options, project);
    signals.emplace();
  }
  app::Filming filming(*backend, std::move(project), plan, source);
  if (filming.lack()) tell(*filming.lack());
  try {
    draw_frames(filming);
  } catch (const GpuFailure& failure) {
    throw GpuFailure(failure.kind(), fmt::format("{}; {}", failure.what(), close_early(filming)));
  }
  if (platform::is_stop_signal_waiting()) {
    tell("stopped; " + close_early(filming));  // before the signal is let through
    return 1;
  }
  static_cast<void>(filming.result());
  return filming.lack() ? 1 : 0;
}

}  // namespace topple
