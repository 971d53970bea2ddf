#pragma once

#include <imgui.h>

#include <cstdint>

namespace topple::app {

/// Dear ImGui's form of a colour that is given as 0xRRGGBB.
inline ImU32 ink_of(std::uint32_t colour, float opacity = 1) {
  return IM_COL32(colour >> 16 & 255, colour >> 8 & 255, colour & 255, static_cast<int>(255 * opacity));
}

}  // namespace topple::app
