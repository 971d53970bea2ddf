// Colours for generated bodies.
#pragma once

#include <array>

#include "engine/scene/scene.h"

namespace topple {

/// Evenly spaced stops of a gradient.
using Palette = std::array<Colour, 5>;

namespace palettes {
inline constexpr Palette sunset{0x3D6B99, 0x35A79C, 0xF2CC6B, 0xF29455, 0xE2574C};
inline constexpr Palette lagoon{0x27568C, 0x2F7FB5, 0x3FAEC2, 0x84D4C5, 0xE4F2D5};
inline constexpr Palette berry{0x54428E, 0x8A4FA3, 0xCF5C94, 0xF28482, 0xF9C784};
inline constexpr Palette sandstone{0xB98A55, 0xCBA06A, 0xD9B67F, 0xE5C997, 0xF0DDB3};
inline constexpr Palette brick{0x9C4232, 0xAD4E38, 0xBA5C41, 0xC46C4C, 0xCE7F5C};
inline constexpr Palette slate{0x46566B, 0x4E6078, 0x566A84, 0x4E6078, 0x46566B};
}  // namespace palettes

inline constexpr Colour steel_colour = 0x59626E;
inline constexpr Colour concrete_colour = 0xB4BAC2;
inline constexpr Colour wood_colour = 0xC99A62;

/// The colour at `along`, from 0 to 1, made a little lighter or darker by `id` so that neighbours stand apart.
Colour paint(const Palette& palette, double along, int id);

}  // namespace topple
