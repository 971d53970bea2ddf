// The shapes on the palette.
#pragma once

#include <span>
#include <string_view>

#include "engine/scene/scene.h"

namespace topple::app {

struct Toy {
  std::string_view name;
  Colour colour = 0;
  Shape (*make)(float size) = nullptr;  ///< a block is a cube of that side, and the others match it
};

std::span<const Toy> toys();

}  // namespace topple::app
