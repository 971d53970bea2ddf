#include "app/commands/sandbox.h"

#include <fmt/format.h>

#include <utility>

#include "app/window/session.h"
#include "engine/breakdown.h"
#include "engine/io/blame.h"
#include "engine/scene/library.h"

namespace topple {
namespace {

/// A scene that the GPU cannot take opens on the CPU, paused.
app::Editor open_editor(app::SwitchableBackend& backend, const Project& project, const SceneOptions& scene,
                        const RunOptions& run) {
  try {
    return {backend, project, scene, run};
  } catch (const GpuFailure& failure) {
    backend.flip();
    app::Editor editor(backend, project, scene, run);
    editor.playback.set_playing(false);
    editor.notices.complain(fmt::format("The scene is on the CPU, and paused: {}", failure.what()));
    return editor;
  }
}

}  // namespace

int run_sandbox(const SandboxOptions& options) {
  check_size(options.size, {640, 480});
  SceneOptions scene = options.scene;
  if (scene.source.empty()) scene.source = built_in_scenes().front().name;
  Project project = open_project(scene);
  // They end in the reverse order: what OpenGL shares with the back end goes first, and the back end last.
  std::optional<app::SwitchableBackend> backend;
  app::Window window(options.size);
  backend.emplace(open_backend(scene), scene.threads);
  app::Editor editor =
      blaming(scene.source, [&] { return open_editor(*backend, std::exchange(project, {}), scene, options.run); });
  if (options.paused) editor.playback.set_playing(false);
  app::run_session(window, *backend, editor, options.scene.source.empty());
  return 0;
}

}  // namespace topple
