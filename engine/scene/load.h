#pragma once

#include <string>

#include "engine/models/model.h"
#include "engine/scene/scene.h"

namespace topple {

/// Opens a scene file, a model file, or a built-in scene given as `name` or `name:size`. Throws InputError.
/// What a model uses and Topple lacks is named on standard error.
Scene load_scene(const std::string& source, const ModelOptions& options = {});

}  // namespace topple
