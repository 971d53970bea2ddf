#include "app/workshop/mesh_bench.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/commands/progress.h"
#include "app/commands/time_calls.h"
#include "app/render/headless_context.h"
#include "app/render/renderer.h"
#include "app/workshop/mesh_edits.h"
#include "engine/error.h"
#include "engine/io/number.h"
#include "engine/io/suggestion.h"
#include "engine/mesh/workshop.h"
#include "engine/scene/library.h"

namespace topple::app {
namespace {

constexpr double frame_ms = 16.7;

int divisor_of(const TrialOptions& options) {
  const std::string_view text = options.argument;
  if (const auto divisor = text.empty() ? 1 : number_in(text, 1, 100)) return *divisor;
  throw InputError(fmt::format("meshes: {} is not a whole number from 1 to 100 to divide the sides by", quote(text)));
}

/// From nothing, every time. Its gate is that the counts are right and the mesh valid.
Timing time_pipeline(Backend& backend, const Pipeline& pipeline, const MeshCounts& expected, double goal_ms) {
  const std::unique_ptr<Simulation> world = backend.load({}, {});
  Workshop& workshop = world->workshop();
  std::shared_ptr<MadeMesh> mesh;
  Timing timing = time_calls(pipeline->name, expected.faces, goal_ms, [&] {
    mesh.reset();
    workshop.forget();
    mesh = workshop.make(pipeline);
  });
  timing.holds = mesh->counts() == expected && mesh->report().problems.empty();
  timing.note = backend.description();
  for (std::size_t i = 0; const StepReport& step : mesh->steps())
    timing.note += fmt::format(", {} {:.3f}", kind_of(pipeline->steps[i++].op).name, step.ms);
  return timing;
}

MeshStep square_grid(int side) { return MeshStep(MeshOp::grid).with("rows", side).with("columns", side); }

Timing time_splitting(Backend& backend, int side) {
  MeshStep select = MeshStep(MeshOp::select).with("of", static_cast<int>(MeshElement::edges));
  select.ranges = {{0, 4 * side * side, 1}};
  const Pipeline pipeline =
      make_pipeline("split-edges", {square_grid(side), MeshStep(MeshOp::adjacency), select, MeshStep(MeshOp::validate),
                                    MeshStep(MeshOp::subdivide_edges)});
  return time_pipeline(backend, pipeline, {(side + 1) * (3 * side + 1), 8 * side * side, side * side}, 1.5);
}

Timing time_catmull_clark(Backend& backend, const std::string& name, int side, double goal_ms) {
  const int fine = 16 * side;
  return time_pipeline(backend,
                       make_pipeline(name, {square_grid(side), MeshStep(MeshOp::catmull_clark).with("levels", 4)}),
                       {(fine + 1) * (fine + 1), 4 * fine * fine, fine * fine}, goal_ms);
}

/// The avalanche, with a finer mountain, in mid-run. Each move of the slider is an edit as the panel makes it.
std::vector<Timing> time_slider(Backend& backend, int side) {
  Editor editor(backend, make_built_in("avalanche"), {}, {});
  std::vector<MeshStep> steps = pipeline_of_body(editor.document(), 0)->steps;
  steps.front() = steps.front().with("rows", side).with("columns", side);
  reshape_mesh(editor, 0, steps, "Grid");
  for (int i = 0; i < 10; ++i) editor.single_step();
  editor.begin_gesture();
  double& height = std::ranges::find(steps, MeshOp::noise, &MeshStep::op)->get("height").front();
  const auto slide = [&] {
    height += 0.002;
    reshape_mesh(editor, 0, steps, "Noise");
    // The panel shows the report, and reading a body waits for the tree.
    static_cast<void>(editor.simulation().workshop().make(pipeline_of_body(editor.document(), 0))->report());
    static_cast<void>(editor.simulation().state(0));
  };
  std::vector<Timing> rows{time_calls("slider", side * side, frame_ms, slide)};
  rows.back().note = "to the collider and its tree";
  if (backend.name() == "cuda") {
    const HeadlessContext context;
    Renderer renderer(backend);
    const Shot shot{.camera = editor.camera, .size = {1920, 1080}, .quality = Quality::good};
    const auto slide_to_opengl = [&] {
      slide();
      renderer.prepare(editor.live(), shot);
      glFinish();
    };
    const auto draw = [&] {
      renderer.draw(editor.live(), shot);
      glFinish();
    };
    rows.push_back(time_calls("slider-opengl", side * side, frame_ms, slide_to_opengl));
    rows.back().note = fmt::format("and into the renderer's buffers; a picture at 1920x1080 then takes {:.1f} ms",
                                   time_calls("picture", 0, 0, draw).mean_ms);
  }
  for (Timing& row : rows) row.holds = row.mean_ms <= row.goal_ms;
  return rows;
}

}  // namespace

void check_meshes_trial(const TrialOptions& options) { divisor_of(options); }

std::vector<Timing> time_meshes(Backend& backend, const TrialOptions& options) {
  const int divisor = divisor_of(options);
  std::vector<Timing> rows{time_splitting(backend, 2048 / divisor),
                           time_catmull_clark(backend, "catmull-clark", 108 / divisor, 0.2)};
  if (backend.name() != "cpu")
    rows.push_back(time_catmull_clark(*open_cpu_backend(options.scene.threads), "catmull-clark-cpu", 108 / divisor, 0));
  std::ranges::copy(time_slider(backend, 1000 / divisor), std::back_inserter(rows));
  return rows;
}

}  // namespace topple::app
