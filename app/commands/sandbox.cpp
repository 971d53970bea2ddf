#include "app/commands/sandbox.h"

#include "app/window/sandbox_window.h"
#include "engine/io/blame.h"
#include "engine/scene/library.h"

namespace topple {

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
      blaming(scene.source, [&] { return app::Editor(*backend, std::move(project), scene, options.run); });
  if (options.paused) editor.playback.set_playing(false);
  app::SandboxWindow(window, *backend, editor, options.scene.source.empty()).run();
  return 0;
}

}  // namespace topple
