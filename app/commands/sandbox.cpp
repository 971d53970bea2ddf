#include "app/commands/sandbox.h"

#include "app/window/sandbox_window.h"
#include "engine/io/blame.h"

namespace topple {

int run_sandbox(const SandboxOptions& options) {
  check_size(options.size, {640, 480});
  Scene scene = open_scene(options.scene);
  // They end in the reverse order: what OpenGL shares with the back end goes first, and the back end last.
  std::unique_ptr<Backend> backend;
  app::Window window(options.size);
  backend = open_backend(options.scene);
  app::Editor editor = blaming(options.scene.source,
                               [&] { return app::Editor(*backend, std::move(scene), options.scene, options.run); });
  editor.playback.set_playing(!options.paused);
  app::SandboxWindow(window, *backend, editor).run();
  return 0;
}

}  // namespace topple
