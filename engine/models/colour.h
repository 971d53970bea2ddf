// Materials in model files are in linear light, and a body's colour is in sRGB.
#pragma once

#include <cmath>

#include "engine/scene/scene.h"

namespace topple::models {

inline Colour pack_colour(Vec3 srgb) {
  const auto byte = [](float share) { return static_cast<Colour>(std::lround(clamp(share, 0.0F, 1.0F) * 255)); };
  return byte(srgb.x) << 16U | byte(srgb.y) << 8U | byte(srgb.z);
}

inline Vec3 to_srgb(Vec3 linear) {
  const auto encode = [](float x) { return x <= 0.0031308F ? 12.92F * x : 1.055F * std::pow(x, 1 / 2.4F) - 0.055F; };
  return {encode(linear.x), encode(linear.y), encode(linear.z)};
}

inline Vec3 to_linear(Colour colour) {
  const auto decode = [colour](unsigned shift) {
    const float x = static_cast<float>(colour >> shift & 255U) / 255;
    return x <= 0.04045F ? x / 12.92F : std::pow((x + 0.055F) / 1.055F, 2.4F);
  };
  return {decode(16), decode(8), decode(0)};
}

}  // namespace topple::models
