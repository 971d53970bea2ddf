// The scene that has some of everything: terrain, blocks, joints, water and a field.
#pragma once

#include <vector>

#include "engine/mesh/step.h"
#include "engine/scene/scene.h"

namespace topple::built_in {

/// A ring of hills that holds water, round a level floor at y = 0 whose diameter is 0.56 of the width.
std::vector<MeshStep> valley_steps(double width);

/// `across` is the particles through the thickness of the lake.
Scene valley(int across);

}  // namespace topple::built_in
