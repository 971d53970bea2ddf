// Nothing that is stacked can stand on a hillside, so a build on uneven land gets a level slab to stand on.
#pragma once

#include "app/editor/placement.h"

namespace topple::app {

/// Any mesh counts as land.
bool is_on_land(const Document& document, const Touch& touch);
/// Whether it is made of pieces that are meant to stand, and neither to hang nor to fall.
bool needs_level_ground(const Document& contents);

/// Where a mesh lies unevenly under an upright build, raises that onto a footing. Otherwise it changes nothing.
Landing levelled(Editor& editor, Landing landing);

/// A pinned slab that fills the box.
Document footing_of(const Aabb& box);

}  // namespace topple::app
