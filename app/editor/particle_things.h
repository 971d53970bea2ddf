#pragma once

#include "app/editor/thing_list.h"
#include "engine/scene/change.h"

namespace topple::app {

/// Blocks of water and sand, taps and drains, for the editor.
ThingFamily particle_things();

/// The spacing that suits shapes of this size.
inline float spacing_for(float size) { return size / 8; }

/// The size of shapes that suits a view from `distance`, since water is for flooding what is in view. With particles
/// `running` at a spacing, it keeps a block from having too few or too many.
float fluid_size_for(float distance, float running = 0);

/// All particles have one spacing. So what is added takes the one that is `running`, unless that is 0, and a spacing
/// that is edited goes to every block and tap.
void share_spacing(Change& change, const ParticleSetup& before, float running);

}  // namespace topple::app
