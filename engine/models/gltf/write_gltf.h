#pragma once

#include "engine/io/files.h"
#include "engine/models/gltf/baked_motion.h"

namespace topple::models {

/// Writes a GLB with the physics of `start`, and the motion as an animation. `end` is `start` with the bodies that were
/// added on the way, which appear in the animation alone. The motion has at least one frame.
void write_glb(OutputFile& file, const Scene& start, const Scene& end, const BakedMotion& motion);

}  // namespace topple::models
