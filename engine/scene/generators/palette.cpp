#include "engine/scene/generators/palette.h"

#include <algorithm>
#include <cmath>

namespace topple {

Colour paint(const Palette& palette, double along, int id) {
  const double place = std::clamp(along, 0.0, 1.0) * static_cast<double>(palette.size() - 1);
  const std::size_t stop = std::min(static_cast<std::size_t>(place), palette.size() - 2);
  const double blend = place - static_cast<double>(stop);
  // Multiples of the golden ratio never put two like values side by side.
  const std::uint32_t scattered = static_cast<std::uint32_t>(id) * 0x9E3779B9U;
  const double brightness = 0.92 + 0.12 * (scattered >> 24U) / 255;
  Colour colour = 0;
  for (const unsigned shift : {0U, 8U, 16U}) {
    const auto channel = [&](std::size_t index) { return (palette[index] >> shift) & 0xFFU; };
    const double value = brightness * (channel(stop) * (1 - blend) + channel(stop + 1) * blend);
    colour |= static_cast<Colour>(std::lround(std::min(value, 255.0))) << shift;
  }
  return colour;
}

}  // namespace topple
