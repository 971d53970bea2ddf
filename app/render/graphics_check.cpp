#include "app/render/graphics_check.h"

#include <stdexcept>

#include "app/render/gl.h"
#include "app/render/headless_context.h"

namespace topple {

GraphicsReport check_graphics(Backend& backend) {
  try {
    const app::HeadlessContext context;
    const gl::Object buffer = gl::make_buffer(sizeof(Instance));
    return {.version = gl::text_of(GL_VERSION),
            .renderer = gl::text_of(GL_RENDERER),
            .software = gl::runs_in_software(),
            .interop = backend.share(buffer.id()) != nullptr};
  } catch (const std::runtime_error& error) {
    return {.problem = error.what()};
  }
}

}  // namespace topple
