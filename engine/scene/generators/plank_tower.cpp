#include "engine/scene/generators/plank_tower.h"

namespace topple {
namespace {

constexpr int planks_per_level(int columns) { return 2 * columns * columns; }

/// For each level from the ground up, the number of columns along its side.
std::vector<int> plan_levels(int planks) {
  constexpr int height_to_width = 3;  // levels in a tier, for each tier there is
  int tiers = 1;
  int per_round = planks_per_level(1);  // what one more level in every tier takes
  while ((per_round + planks_per_level(tiers + 1)) * height_to_width * (tiers + 1) <= planks) {
    per_round += planks_per_level(++tiers);
  }
  std::vector<int> levels;
  int spare = planks % per_round;
  for (int columns = tiers; columns > 0; --columns) {
    levels.insert(levels.end(), planks / per_round + spare / planks_per_level(columns), columns);
    spare %= planks_per_level(columns);
  }
  return levels;
}

}  // namespace

Layout plank_tower(int planks, Vec3 plank) {
  const double spacing = 0.6 * plank.x;  // of parallel planks, and so also of the two that each rests on
  const std::vector<int> levels = plan_levels(planks);
  const int height = static_cast<int>(levels.size());
  Layout layout;
  for (int level = 0; level < height; ++level) {
    const int columns = levels[level];
    const double y = (level + 0.5) * plank.y;
    const double along = share_of(level, height);
    for (int i = 0; i < planks_per_level(columns); ++i) {
      const double lengthwise = centred(i % columns, columns) * 2 * spacing;
      const double across = centred(i / columns, 2 * columns) * spacing;
      if (level % 2 == 0) {
        layout.push_back({BoxShape{plank}, {lengthwise, y, across}, {}, along});
      } else {
        layout.push_back({BoxShape{{plank.z, plank.y, plank.x}}, {across, y, lengthwise}, {}, along});
      }
    }
  }
  return layout;
}

}  // namespace topple
