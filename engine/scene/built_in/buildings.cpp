// Showcase scenes of masonry.
#include "engine/scene/built_in/showcase.h"
#include "engine/scene/generators/stacks.h"

namespace topple::built_in {

Scene sandbox() {
  Scene scene;
  SceneBuilder builder(scene);
  const Body wooden{.density = 600};
  add_layout(builder, round_tower(12, 16, 2.3, {1, 0.5F, 0.5F}), palettes::sunset, wooden);
  add_layout(builder, moved(square_pyramid(6, splat(0.7F)), {-6.5, 0, 1.5}, radians(20)), palettes::lagoon, wooden);
  add_layout(builder, moved(wall(6, 8, {1, 0.5F, 0.5F}, 0.03), {6.8, 0, 1}, radians(-20)), palettes::berry, wooden);
  return scene;
}

}  // namespace topple::built_in
