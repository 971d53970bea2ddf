#include "app/commands/command_trial.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "app/capture/child_process.h"
#include "app/capture/ffmpeg.h"
#include "app/commands/progress.h"
#include "app/commands/temporary_folder.h"
#include "app/commands/trial_scene.h"
#include "engine/mesh/on_host.h"
#include "engine/mesh/step.h"
#include "engine/platform.h"
#include "engine/scene/file/scene_file.h"

namespace topple {
namespace {

using Words = std::vector<std::string>;

class CommandRuns {
 public:
  CommandRuns(const Backend& backend, const TrialOptions& options, std::size_t bodies)
      : on_back_end_{"--backend", backend.name(), "--threads", std::to_string(options.scene.threads)},
        bodies_(bodies) {}

  void time_alone(const std::string& work, Words words) {
    words.insert(words.begin(), platform::own_program());
    const Stopwatch clock;
    const bool fails = app::ChildProcess(words).finish().has_value();
    const double ms = clock.ms();
    rows.push_back({work, bodies_, ms, ms, 0, !fails, fails ? fmt::format("{}", fmt::join(words, " ")) : ""});
  }

  void time(const std::string& work, Words words) {
    words.insert(words.end(), on_back_end_.begin(), on_back_end_.end());
    time_alone(work, std::move(words));
  }

  std::vector<Timing> rows;

 private:
  Words on_back_end_;
  std::size_t bodies_;
};

void time_runs(CommandRuns& runs, const TemporaryFolder& folder, const std::string& scene, const std::string& steps) {
  const auto simulate = [&](const std::string& work, Words more) {
    more.insert(more.begin(), {"simulate", scene, "--steps", steps});
    runs.time(work, std::move(more));
  };
  runs.time("load", {"simulate", scene, "--steps", "0"});
  simulate("simulate", {});
  simulate("states", {"--state-out", folder.file("states.csv"), "--state-every", "10"});
  simulate("particles", {"--particles-out", folder.file("particles.csv"), "--state-every", "10"});
  simulate("report", {"--report", folder.file("report.json")});
  simulate("trace", {"--trace", folder.file("trace.json")});
  runs.time("probe", {"probe", scene, "--ray", "0,1000,0,0,-1,0"});
  runs.time("export", {"export", scene, "-o", folder.file("copy.topple")});
  runs.time("export-gltf", {"export", scene, "--steps", "0", "-o", folder.file("still.glb")});
  runs.time("import-gltf", {"simulate", folder.file("still.glb"), "--steps", "0"});
  runs.time("bake", {"export", scene, "--steps", steps, "-o", folder.file("baked.glb")});
}

void time_pictures(CommandRuns& runs, const TemporaryFolder& folder, const std::string& scene, const std::string& steps,
                   bool paints) {
  const std::string picture = folder.file("picture.png");
  runs.time("picture", {"render", scene, "--steps", "0", "-o", picture});
  runs.time("frames", {"render", scene, "--steps", steps, "-o", folder.file("%05d.png")});
  if (app::find_ffmpeg()) runs.time("video", {"render", scene, "--steps", steps, "-o", folder.file("film.mp4")});
  runs.time("photo", {"render", scene, "--steps", "0", "--photo", "-o", folder.file("photo.png")});
  if (paints) runs.time("paint", {"paint", scene, picture, "--steps", steps, "-o", folder.file("painted.topple")});
}

}  // namespace

std::vector<Timing> time_commands(Backend& backend, const TrialOptions& options) {
  const Project project = open_trial_scene(options);
  const Document& document = project.document;
  const TemporaryFolder folder;
  const std::string scene = folder.file("scene.topple");
  const std::string steps =
      std::to_string(step_count({.seconds = options.stepping.seconds.value_or(1)}, document.settings));
  write_project_file(scene, project);

  CommandRuns runs(backend, options, document.bodies.size());
  runs.time_alone("scenes", {"scenes"});
  runs.time_alone("doctor", {"doctor"});
  time_runs(runs, folder, scene, steps);
  if (const auto made = std::ranges::find_if(document.shapes, pipeline_of); made != document.shapes.end()) {
    runs.time("mesh", {"mesh", scene, "--name", (*pipeline_of(*made))->name, "-o", folder.file("mesh.obj")});
    runs.time("import-obj", {"simulate", folder.file("mesh.obj"), "--as", "static", "--steps", "0"});
  }
  time_pictures(runs, folder, scene, steps, std::ranges::count(document.bodies, Motion::dynamic, &Body::motion) > 0);
  return std::move(runs.rows);
}

}  // namespace topple
