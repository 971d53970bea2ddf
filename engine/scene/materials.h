// What bodies are made of. A body has a material for as long as its numbers are that material's.
#pragma once

#include <array>
#include <string_view>

#include "engine/scene/scene.h"

namespace topple {

struct Material {
  std::string_view name;
  float density = 0;
  Surface surface;
  Colour colour = 0;
};

namespace materials {
inline constexpr Material wood{"wood", 600, {0.5F, 0.1F}, 0xC99A62};
inline constexpr Material stone{"stone", 2400, {0.7F, 0}, 0xB4BAC2};
inline constexpr Material steel{"steel", 7800, {0.4F, 0.2F}, 0x59626E};
inline constexpr Material rubber{"rubber", 1100, {1, 0.8F}, 0xD1495B};
inline constexpr Material ice{"ice", 917, {0.02F, 0.05F}, 0xBFE3F2};
inline constexpr std::array all{wood, stone, steel, rubber, ice};
}  // namespace materials

/// Sets the density, the surface and the colour, and lets go of a given mass.
inline void make_of(Body& body, const Material& material) {
  body.density = material.density;
  body.mass.reset();
  body.surface = material.surface;
  body.colour = material.colour;
}

/// Its own, or else plain wood if it moves freely and plain stone if not.
inline Colour colour_of(const Body& body) {
  return body.colour.value_or(body.motion == Motion::dynamic ? 0xC9A26B : 0x9AA0A6);
}

/// Null if its density and surface are those of none.
inline const Material* material_of(const Body& body) {
  for (const Material& material : materials::all) {
    if (body.density == material.density && body.surface == material.surface) return &material;
  }
  return nullptr;
}

}  // namespace topple
