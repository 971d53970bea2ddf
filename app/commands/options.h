// The options that several commands share, and what follows from them.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "engine/models/model.h"
#include "engine/scene/change.h"
#include "engine/simulation.h"

namespace topple {

enum class BackendChoice : std::uint8_t { automatic, cpu, cuda };

/// For every command that takes a scene.
struct SceneOptions {
  std::string source = "sandbox";  ///< a file, `name` or `name:size`
  BackendChoice backend = BackendChoice::automatic;
  int threads = 0;  ///< 0 for every core
  std::optional<int> substeps;
  std::optional<bool> sleep;
  ModelOptions model;
};

inline constexpr int most_steps = 100'000'000;

/// For the commands that step.
struct StepOptions {
  int steps = 600;
  std::optional<double> seconds;  ///< overrides `steps`
  RunOptions run;
};

/// Says in one line on standard error which back end it took and, if it had to pass the GPU over, why.
/// Throws NoUsableGpu only if CUDA was asked for.
std::unique_ptr<Backend> open_backend(const SceneOptions& options);

/// Loads `options.source`, with --substeps and --sleep applied. Throws InputError.
Project open_project(const SceneOptions& options);
/// The same as it starts, with no recording.
Scene open_scene(const SceneOptions& options);

/// Throws InputError if the seconds come to more than `most_steps`.
int step_count(const StepOptions& options, const Settings& settings);

/// Throws InputError if an output is the same file as a scene or as another output.
void refuse_clashes(std::span<const std::string> sources, std::span<const std::optional<std::string>> outputs);

}  // namespace topple
