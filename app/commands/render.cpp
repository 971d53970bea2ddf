#include "app/commands/render.h"

#include <fmt/format.h>

#include <array>

#include "app/capture/frame_plan.h"
#include "app/commands/progress.h"
#include "app/editor/aim.h"
#include "app/inspector/overlay.h"
#include "app/panels/gui.h"
#include "app/render/headless_context.h"
#include "app/render/renderer.h"
#include "engine/io/blame.h"
#include "engine/io/files.h"
#include "engine/io/suggestion.h"
#include "engine/scene/replay.h"

namespace topple {
namespace {

using app::Moment;

constexpr double most_fps = 100'000;

void check_options(const RenderOptions& options, bool numbered) {
  check_size(options.size, {1, 1});
  if (!has_extension(options.output, ".png")) {
    throw InputError(fmt::format("-o {} must end in .png; for a film, write frames with a name like %05d.png",
                                 quote(options.output)));
  }
  if (!(options.fps > 0 && options.fps <= most_fps)) {
    throw InputError(fmt::format("--fps must be above 0 and at most {}, but is {}", most_fps, options.fps));
  }
  if (options.frames && !numbered) throw InputError("--frames needs a numbered output, such as -o %05d.png");
  refuse_clashes(std::array{options.scene.source}, std::array{std::optional(options.output)});
}

std::pair<int, int> frames_to_draw(const RenderOptions& options, int steps, float dt) {
  const double last = app::last_frame(steps, options.fps, dt);
  if (last > most_steps) throw InputError(fmt::format("--fps {} makes more than {} frames", options.fps, most_steps));
  const auto [from, to] = options.frames.value_or(std::pair{0, static_cast<int>(last)});
  if (from >= 0 && from <= to && to <= last) return {from, to};
  throw InputError(fmt::format(
      "--frames {}-{} must run upward within 0-{}; for later frames, raise --steps or --seconds", from, to, last));
}

RunOptions run_options(const RenderOptions& options) {
  RunOptions run = options.step.run;
  if (options.overlay && run.timers == TimerLevel::off) run.timers = TimerLevel::kernels;
  return run;
}

/// Steps a scene, and draws it at moments that never go back.
class Studio {
 public:
  Studio(Backend& backend, Project project, const RenderOptions& options, int steps)
      : backend_(&backend),
        live_(backend, std::move(project.document), run_options(options)),
        recording_(std::move(project.recording)),
        replay_(live_.scene, *live_.simulation, recording_, options.scene.source),
        renderer_(backend),
        framed_aspect_(options.size.aspect() * (options.overlay ? app::share_beside_overlay : 1)),
        shot_{live_.opening_view(framed_aspect_), options.size},
        progress_(options.scene.source, steps) {
    if (!recording_.commands.empty()) shot_.camera = app::view_of_build(live_.scene, recording_, framed_aspect_);
    if (options.overlay) gui_.emplace();
  }

  void run_to(Moment moment) {
    while (steps_ < moment.steps) {
      replay_.step();
      take_profiles();
      progress_.show(++steps_);
    }
    live_.simulation->finish();
    take_profiles();
    shot_.blend = moment.blend;
  }

  /// A still need not keep the opening view, in which a pile that has settled is a strip along the bottom.
  void frame_bodies() {
    const app::Camera camera = live_.opening_view(framed_aspect_, live_.simulation->states());
    if (camera.distance < 1.5F * shot_.camera.distance) shot_.camera = camera;
  }

  app::Image draw() {
    const app::Canvas& canvas = renderer_.draw(live_, shot_);
    if (gui_) draw_overlay(*gui_, canvas);
    return canvas.read();
  }

 private:
  void take_profiles() {
    for (const StepProfile& profile : live_.simulation->take_profiles()) timings_.add_step(profile);
  }

  void draw_overlay(app::Gui& gui, const app::Canvas& canvas) {
    const ImVec2 size(static_cast<float>(shot_.size.width), static_cast<float>(shot_.size.height));
    const Capture capture{timings_.figures()};
    // A panel learns its size in one frame, and takes its place in the next.
    for (const bool measuring : {true, false}) {
      ImGui::GetIO().DisplaySize = size;
      gui.begin_frame(max(size.y / 900, 1.0F));
      app::show_timing_overlay({*backend_, live_, live_.simulation->stats(), capture, renderer_.uses_interop()});
      if (measuring) ImGui::EndFrame();
    }
    app::Gui::draw_onto(canvas);
  }

  Backend* backend_;
  app::HeadlessContext context_;
  app::LiveScene live_;
  Recording recording_;
  Replay replay_;
  app::Renderer renderer_;
  std::optional<app::Gui> gui_;
  Tally timings_{"step", 20};
  float framed_aspect_;
  app::Shot shot_;
  Progress progress_;
  int steps_ = 0;
};

}  // namespace

int run_render(const RenderOptions& options) {
  const auto numbered = app::NumberedName::parse(options.output);
  check_options(options, numbered.has_value());
  Project project = open_project(options.scene);
  const float dt = project.document.settings.dt;
  const int steps = step_count(options.step, project.document.settings);
  const auto [first, last] = numbered ? frames_to_draw(options, steps, dt) : std::pair{0, 0};
  const auto name_of = [&](int frame) { return numbered ? numbered->of(frame) : options.output; };
  const auto moment_of = [&](int frame) { return numbered ? app::moment_of(frame, options.fps, dt) : Moment{steps}; };
  static_cast<void>(OutputFile(name_of(first)));  // refuses a bad folder before the long work

  const auto backend = open_backend(options.scene);
  const auto in_scene = [&](auto work) { return blaming(options.scene.source, work); };
  Studio studio = in_scene([&] { return Studio(*backend, std::move(project), options, moment_of(last).steps); });
  for (int frame = first; frame <= last; ++frame) {
    in_scene([&] { studio.run_to(moment_of(frame)); });
    if (!numbered) studio.frame_bodies();
    app::write_png(studio.draw(), name_of(frame));
  }
  return 0;
}

}  // namespace topple
