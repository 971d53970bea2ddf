#pragma once

#include <map>

#include "app/panels/desk.h"
#include "app/panels/layout.h"
#include "app/render/thumbnails.h"
#include "engine/scene/library.h"

namespace topple::app {

/// Pictures of the built-in scenes, in a bar under the view, so that the scene stays in play.
class Gallery {
 public:
  void show(Desk& desk, const Area& area, Thumbnails& thumbnails);

 private:
  void show_header(Desk& desk);
  void show_scene(Desk& desk, Thumbnails& thumbnails, const BuiltInScene& scene, float width);

  std::map<std::string_view, int> sizes_;
  std::string typed_;
};

}  // namespace topple::app
