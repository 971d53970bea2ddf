#pragma once

#include <string>

#include "engine/simulation.h"

namespace topple {

struct GraphicsReport {
  std::string problem;  ///< why nothing can be drawn, and what to do; empty if OpenGL works
  std::string version;
  std::string renderer;
  bool software = false;  ///< OpenGL runs on the CPU
  bool interop = false;   ///< the back end writes straight into OpenGL's buffers
};

/// Opens an OpenGL context with no display, as `topple render` does, and tries to share a buffer with `backend`.
GraphicsReport check_graphics(Backend& backend);

}  // namespace topple
