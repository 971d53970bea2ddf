#pragma once

#include <string>

#include "engine/models/model.h"
#include "engine/scene/change.h"

namespace topple {

/// Opens a scene file, a model file, or a built-in scene given as `name` or `name:size`. Throws InputError.
/// What a model uses and Topple lacks is named on standard error.
Project load_project(const std::string& source, const ModelOptions& options = {});

}  // namespace topple
