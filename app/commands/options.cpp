#include "app/commands/options.h"

#include <fmt/format.h>

#include <cmath>
#include <filesystem>
#include <set>

#include "app/tell.h"
#include "cuda/backend.h"
#include "engine/error.h"
#include "engine/scene/library.h"
#include "engine/scene/load.h"

namespace topple {

std::unique_ptr<Backend> open_backend(const SceneOptions& options) {
  std::unique_ptr<Backend> backend;
  std::string reason;
  try {
    if (options.backend != BackendChoice::cpu) backend = open_cuda_backend();
  } catch (const NoUsableGpu& error) {
    if (options.backend == BackendChoice::cuda) throw NoUsableGpu(fmt::format("{}; try --backend cpu", error.what()));
    reason = fmt::format("; no usable GPU: {}", error.what());
  }
  if (!backend) backend = open_cpu_backend(options.threads);
  tell(fmt::format("running on {} ({}){}", backend->name(), backend->description(), reason));
  return backend;
}

Project open_project(const SceneOptions& options) {
  Project project = load_project(options.source, options.model);
  Settings& settings = project.document.settings;
  settings.substeps = options.substeps.value_or(settings.substeps);
  settings.sleep = options.sleep.value_or(settings.sleep);
  return project;
}

Scene open_scene(const SceneOptions& options) { return static_cast<Scene&&>(open_project(options).document); }

int step_count(const StepOptions& options, const Settings& settings) {
  if (!options.seconds) return options.steps;
  const double steps = std::round(*options.seconds / settings.dt);
  if (steps >= 0 && steps <= most_steps) return static_cast<int>(steps);
  throw InputError(fmt::format("--seconds {} must come to between 0 and {} steps", *options.seconds, most_steps));
}

void refuse_clashes(std::span<const std::string> sources, std::span<const std::optional<std::string>> outputs) {
  namespace fs = std::filesystem;
  std::set<fs::path> taken;
  const auto take = [&](const std::string& path) {
    std::error_code error;  // reported when the file is opened
    const fs::path file = fs::weakly_canonical(fs::absolute(path, error), error);
    return error || fs::is_other(file, error) || taken.insert(file).second;
  };
  for (const std::string& source : sources) {
    if (!is_built_in(source)) take(source);
  }
  for (const std::optional<std::string>& output : outputs) {
    if (output && !take(*output)) throw InputError(*output + ": is already the scene or another output of this run");
  }
}

}  // namespace topple
