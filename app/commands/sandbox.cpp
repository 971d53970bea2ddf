#include "app/commands/sandbox.h"

#include "app/window/sandbox_window.h"
#include "engine/io/blame.h"

namespace topple {

int run_sandbox(const SandboxOptions& options) {
  check_size(options.size, {640, 480});
  Project project = open_project(options.scene);
  // They end in the reverse order: what OpenGL shares with the back end goes first, and the back end last.
  std::unique_ptr<Backend> backend;
  app::Window window(options.size);
  backend = open_backend(options.scene);
  app::Editor editor = blaming(options.scene.source,
                               [&] { return app::Editor(*backend, std::move(project), options.scene, options.run); });
  if (options.paused) editor.playback.set_playing(false);
  app::SandboxWindow(window, *backend, editor).run();
  return 0;
}

}  // namespace topple
