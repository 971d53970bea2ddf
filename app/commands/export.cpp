#include "app/commands/export.h"

#include <fmt/format.h>

#include "app/commands/bake.h"
#include "app/commands/progress.h"
#include "app/tell.h"
#include "engine/error.h"
#include "engine/scene/file/scene_file.h"

namespace topple {

int run_export(const ExportOptions& options) {
  const bool is_scene = has_extension(options.output, ".topple") || has_extension(options.output, ".json");
  if (!is_scene && !has_extension(options.output, ".glb")) {
    throw InputError(options.output + ": the name must end in .topple or .json for a scene, or in .glb for glTF");
  }
  Project project = open_project(options.scene);
  if (is_scene) {
    write_project_file(options.output, project);
    return 0;
  }
  // A model has much that Topple does not keep, such as its textures.
  refuse_clashes(std::array{options.scene.source}, std::array{std::optional(options.output)});
  const int steps = step_count(options.stepping, project.document.settings);
  const std::unique_ptr<Backend> backend = open_backend(options.scene);
  Bake bake(*backend, std::move(project), options.scene.source,
            {options.output, steps, options.fps, options.stepping.run});
  for (Progress progress(options.scene.source, steps); bake.has_steps_left(); progress.show(bake.taken())) bake.step();
  bake.write();
  if (!bake.omission().empty()) tell(fmt::format("{}: {}", options.output, bake.omission()));
  return 0;
}

}  // namespace topple
