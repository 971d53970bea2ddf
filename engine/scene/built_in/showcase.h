// Scenes to look at and play with, at their real sizes.
#pragma once

#include "engine/scene/scene.h"

namespace topple::built_in {

Scene sandbox();

}  // namespace topple::built_in
