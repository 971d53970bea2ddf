#include "app/commands/soak_trial.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "app/commands/progress.h"
#include "app/editor/edits.h"
#include "app/editor/selection.h"
#include "app/photo/photographer.h"
#include "app/render/headless_context.h"
#include "app/render/renderer.h"
#include "app/workshop/mesh_edits.h"
#include "cuda/backend.h"
#include "engine/error.h"
#include "engine/io/number.h"
#include "engine/io/suggestion.h"
#include "engine/platform.h"
#include "engine/scene/library.h"

namespace topple {
namespace {

constexpr auto sources =
    std::to_array({"rope-bridge:8", "magnetic-bottle:200", "glued-wall:4", "aurora:1000", "whirlwind:20"});
constexpr int rounds_per_cycle = sources.size();
constexpr int usual_rounds = 50;
constexpr int least_rounds = 2 * rounds_per_cycle;
constexpr int most_rounds = 1'000'000;
/// Allocators take memory in blocks of megabytes.
constexpr double most_host_growth_mb = 16;
constexpr double most_gpu_growth_mb = 4;

int rounds_of(std::string_view argument) {
  if (argument.empty()) return usual_rounds;
  if (const std::optional<int> rounds = number_in(argument, least_rounds, most_rounds)) return *rounds;
  throw InputError(
      fmt::format("soak: {} is not a number of rounds from {} to {}", quote(argument), least_rounds, most_rounds));
}

Document water_sand_and_fields() {
  Document contents;
  contents.media.particles.blocks = {{Substance::water, 0.1F, {20, 1, 0}, {20.6, 1.6, 0.6}},
                                     {Substance::sand, 0.1F, {21, 1, 0}, {21.4, 1.4, 0.4}}};
  contents.media.fields = make_built_in("velocity-selector").media.fields;
  return contents;
}

/// Each round's terrain is new, so that no cache can hide a leak or be one unseen.
void build(app::Editor& editor, int round) {
  const std::vector<MeshStep> hills{MeshStep(MeshOp::grid).with("rows", 8 + round % 7).with("columns", 8),
                                    MeshStep(MeshOp::noise).with("seed", 1 + round % 9973)};
  app::add_mesh(editor, make_pipeline("soak", hills), {20, 0, 0}, 0x70905A);
  app::add(editor, water_sand_and_fields());
  app::add(editor, document_of(BoxShape{}, {.start = {.position = {20, 4, 2}}}));
  app::join(editor, JointType::hinge, {editor.selection().front(), {20, 4.5, 2}}, {});
}

class Soak {
 public:
  Soak(Backend& backend, const RunOptions& run)
      : backend_(&backend), editor_(backend, {}, {.source = "empty"}, run), renderer_(backend) {}

  void take_round(int round) {
    editor_.open(sources[round % rounds_per_cycle]);
    build(editor_, round);
    step_and_draw();
    app::add(editor_, document_of(SphereShape{}, {.start = {.position = {20, 6, 0}}}));
    app::shift_selection(editor_, {0.5, 0, 0});
    step_and_draw();
    app::delete_selection(editor_);
    editor_.undo();
    editor_.scrub(3);
    step_and_draw();
    if (round % rounds_per_cycle == 0)
      static_cast<void>(app::Photographer(*backend_).take(editor_.live(), shot(), {.samples = 1}));
  }

 private:
  [[nodiscard]] app::Shot shot() const {
    return {.camera = editor_.camera, .size = {160, 90}, .quality = app::Quality::draft};
  }

  void step_and_draw() {
    for (int step = 0; step < 2; ++step) editor_.single_step();
    renderer_.draw(editor_.live(), shot());
    glFinish();
  }

  Backend* backend_;
  app::HeadlessContext context_;
  app::Editor editor_;
  app::Renderer renderer_;
};

/// It compares the highest of the second tenth of the rounds with that of the last: the first fills pools and caches.
Timing memory_row(const char* name, std::span<const double> megabytes, double most_growth) {
  const std::size_t part = std::max<std::size_t>(megabytes.size() / 10, rounds_per_cycle);
  const double early = std::ranges::max(megabytes.first(2 * part).last(part));
  const double late = std::ranges::max(megabytes.last(part));
  return {.work = name,
          .items = megabytes.size(),
          .holds = late - early <= most_growth,
          .note = fmt::format("{:.1f} MB early, {:.1f} MB late", early, late)};
}

}  // namespace

void check_soak(const TrialOptions& options) { rounds_of(options.argument); }

std::vector<Timing> run_soak(Backend& backend, const TrialOptions& options) {
  const int rounds = rounds_of(options.argument);
  const bool on_gpu = backend.name() == "cuda";
  Soak soak(backend, options.stepping.run);
  Timing time{.work = "load, edit, run, draw, drop", .items = static_cast<std::size_t>(rounds)};
  std::vector<double> host_mb;
  std::vector<double> gpu_mb;
  Progress progress("soak", rounds);
  for (int round = 0; round < rounds; progress.show(++round)) {
    const Stopwatch clock;
    soak.take_round(round);
    time.mean_ms += clock.ms() / rounds;
    time.slowest_ms = std::max(time.slowest_ms, clock.ms());
    host_mb.push_back(static_cast<double>(platform::resident_bytes()) / 1e6);
    if (on_gpu) gpu_mb.push_back(static_cast<double>(gpu_bytes_in_use()) / 1e6);
  }
  std::vector<Timing> rows{time, memory_row("host memory", host_mb, most_host_growth_mb)};
  if (on_gpu) rows.push_back(memory_row("GPU memory", gpu_mb, most_gpu_growth_mb));
  return rows;
}

}  // namespace topple
