#pragma once

#include <span>
#include <vector>

#include "engine/scene/file/format.h"

namespace topple::scene_format {

std::vector<Joint> read_joints(JsonValue json, std::span<const Body> bodies);

}  // namespace topple::scene_format
