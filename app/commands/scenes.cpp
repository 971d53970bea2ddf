#include "app/commands/scenes.h"

#include <fmt/format.h>

#include "engine/scene/library.h"

namespace topple {

int run_scenes() {
  for (const BuiltInScene& scene : built_in_scenes()) {
    const SceneSize& size = scene.size;
    if (size.meaning.empty()) {
      fmt::println("{:<23}{}", scene.name, scene.summary);
    } else {
      fmt::println("{:<23}{} ({}: {} to {})", fmt::format("{}:{}", scene.name, size.usual), scene.summary, size.meaning,
                   size.least, size.most);
    }
  }
  return 0;
}

}  // namespace topple
