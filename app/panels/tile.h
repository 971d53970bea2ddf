#pragma once

#include <imgui.h>

#include <functional>
#include <string>

#include "app/render/thumbnails.h"

namespace topple::app {

/// A button that is a picture of a scene, with its name below. `key` tells the picture from all others.
bool picture_tile(Thumbnails& thumbnails, const std::string& key, const std::function<Scene()>& make,
                  const std::string& name, ImVec2 picture_size, bool chosen = false);

}  // namespace topple::app
