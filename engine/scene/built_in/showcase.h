// Scenes to look at and play with, at their real sizes.
#pragma once

#include "engine/scene/scene.h"

namespace topple::built_in {

// buildings.cpp
Scene sandbox();
Scene wrecking_ball();
Scene stone_arch(int stones);
Scene glued_wall(int columns);

// toys.cpp
Scene standing_plank_tower(int planks);
Scene struck_plank_tower(int planks);
Scene dominoes(int count);

// classroom.cpp
Scene galton_board(int balls);
Scene cradle(int balls);
Scene ramp_race();

// outdoors.cpp
Scene rope_bridge(int planks);
Scene terrain(int cells);

}  // namespace topple::built_in
