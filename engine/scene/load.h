#pragma once

#include <string>

#include "engine/scene/scene.h"

namespace topple {

/// Opens a scene file, or a built-in scene given as `name` or `name:size`. Throws InputError.
Scene load_scene(const std::string& source);

}  // namespace topple
