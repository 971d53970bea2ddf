#include "app/photo/photo_bench.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>

#include "app/commands/progress.h"
#include "app/commands/time_calls.h"
#include "app/inspector/tally.h"
#include "app/photo/photographer.h"
#include "engine/error.h"
#include "engine/io/number.h"
#include "engine/io/suggestion.h"
#include "engine/rays/box_caster.h"
#include "engine/rays/cube_cloud.h"
#include "engine/rays/ray_tree.h"
#include "engine/toolkit.h"

namespace topple::app {
namespace {

constexpr int cloud_rays = 1 << 22;
constexpr std::string_view usual_scene = "pile:50";

struct Cloud {
  int cubes = 0;
  double build_goal_ms = 0;
  double trace_goal_ms = 0;
  /// What NVIDIA's cuBQL finds in the same cloud; 0 if that is not known.
  int hits = 0;
  double mean_distance = 0;
};

constexpr auto usual_clouds =
    std::to_array<Cloud>({{100'000, 0.15, 1.33, 3'686'388, 0.0732580}, {1'000'000, 0.3, 1.9, 3'949'057, 0.0369410}});

std::vector<Cloud> clouds_of(const std::string& argument) {
  if (argument.empty()) return {usual_clouds.begin(), usual_clouds.end()};
  const int cubes = number_in(argument, 1, most_ray_tree_items).value_or(0);
  if (cubes == 0)
    throw InputError(fmt::format("rays takes from 1 to {} cubes, but got {}", most_ray_tree_items, quote(argument)));
  const auto* usual = std::ranges::find(usual_clouds, cubes, &Cloud::cubes);
  return {usual != usual_clouds.end() ? *usual : Cloud{cubes}};
}

Project photo_project(const TrialOptions& options) {
  SceneOptions scene = options.scene;
  scene.source = options.argument.empty() ? usual_scene : options.argument;
  return open_project(scene);
}

void judge_trace(Timing& trace, const Cloud& cloud, const std::vector<float>& distances) {
  int hits = 0;
  double sum = 0;
  for (const float distance : distances) {
    hits += distance < huge ? 1 : 0;
    sum += distance < huge ? distance : 0;
  }
  const double mean = sum / std::max(hits, 1);
  trace.note =
      fmt::format("{:.0f} Mrays/s, {} hits, mean distance {:.7f}", cloud_rays / trace.mean_ms / 1e3, hits, mean);
  if (cloud.hits > 0) trace.holds = hits == cloud.hits && std::abs(mean - cloud.mean_distance) < 1e-7;
}

/// The kernels that take a fiftieth of the time or more.
std::string describe_kernels(const StepProfile& profile) {
  Tally tally("photo", 1);
  tally.add_step(profile);
  std::string text;
  for (const Figures& stage : tally.figures().parts) {
    for (const Figures& kernel : stage.parts) {
      if (kernel.share >= 0.02F)
        text += fmt::format("{}{} {:.0f}", text.empty() ? "" : ", ", kernel.name, kernel.mean_ms);
    }
  }
  return text;
}

}  // namespace

void check_rays_trial(const TrialOptions& options) { clouds_of(options.argument); }

std::vector<Timing> time_rays(Backend& backend, const TrialOptions& options) {
  std::vector<Timing> rows;
  for (const Cloud& cloud : clouds_of(options.argument)) {
    const std::unique_ptr<BoxCaster> caster = backend.toolkit().make_box_caster();
    const CubeCloud made = cube_cloud(cloud.cubes, cloud_rays);
    caster->load(made.cubes, made.rays);
    const auto add = [&](std::string_view what, double goal_ms, void (BoxCaster::*work)()) {
      rows.push_back(time_calls(fmt::format("{} {}", what, cloud.cubes), cloud.cubes, goal_ms,
                                [&] { std::invoke(work, *caster); }));
    };
    add("build", cloud.build_goal_ms, &BoxCaster::build_quick_tree);
    add("build for rays", cloud.hits > 0 ? 3 : 0, &BoxCaster::build_ray_tree);
    add("trace", cloud.trace_goal_ms, &BoxCaster::cast);
    judge_trace(rows.back(), cloud, caster->distances());
  }
  return rows;
}

void check_photo_trial(const TrialOptions& options) {
  step_count(options.stepping, photo_project(options).document.settings);
}

std::vector<Timing> time_photo(Backend& backend, const TrialOptions& options) {
  const LiveScene live(backend, photo_project(options).document, {});
  for (int left = step_count(options.stepping, live.scene.settings); left > 0; --left) live.simulation->step();
  Shot shot{.size = {1920, 1080}};
  shot.camera = live.opening_view(shot.size.aspect(), live.simulation->states());
  const PhotoSettings settings{.samples = 64, .bounces = 4};
  Photographer photographer(backend);
  const auto take = [&] { static_cast<void>(photographer.take(live, shot, settings)); };
  const bool is_usual = options.argument.empty() || options.argument == usual_scene;
  Timing row = time_calls("1080p, 64 samples", live.scene.bodies.size(), is_usual ? 400 : 0, take);
  photographer.tracer().set_timing(true);
  take();
  row.note = describe_kernels(photographer.tracer().take_profile());
  return {row};
}

}  // namespace topple::app
