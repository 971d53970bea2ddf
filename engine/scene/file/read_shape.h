#pragma once

#include "engine/scene/file/format.h"

namespace topple::scene_format {

Shape read_shape(JsonValue json);

bool holds_mesh(const Shape& shape);

}  // namespace topple::scene_format
