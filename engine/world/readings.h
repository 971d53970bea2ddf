// What the instruments are asked for, and what they answer. All is in SI units.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/scene/scene.h"

namespace topple {

/// Of the dynamic bodies. Heights and angular momentum are taken from the origin.
struct Totals {
  double kinetic = 0;
  double potential = 0;
  double springs = 0;
  Vector3<double> momentum;
  Vector3<double> angular_momentum;

  [[nodiscard]] double energy() const { return kinetic + potential + springs; }
  bool operator==(const Totals&) const = default;
};

/// Of a dynamic body's centre of mass, or of any other's origin.
struct BodyMotion {
  Position position;
  Vec3 velocity;
  Vec3 angular_velocity;
};

struct Sample {
  std::int64_t step = 0;
  Totals totals;
  std::vector<BodyMotion> bodies;
};

/// Past this, the oldest samples that nobody has taken are dropped.
inline constexpr std::size_t most_untaken_samples = 16384;

/// The largest of each, over the dynamic bodies and their contacts.
struct Peaks {
  float speed = 0;
  float stress = 0;
  float force = 0;
};

enum class TintBy : std::uint8_t { nothing, speed, stress, island };

struct Tint {
  TintBy by = TintBy::nothing;
  float top = 1;  ///< the speed or stress at the hot end of the scale
  bool operator==(const Tint&) const = default;
};

/// From dark blue at 0 through red to yellow at 1, ever lighter.
TOPPLE_INLINE Colour heat_colour(float heat) {
  constexpr std::array<Colour, 5> stops{0x24348F, 0x8438A8, 0xD6456B, 0xF7902F, 0xF9EE5A};
  const float place = clamp(heat, 0.0F, 1.0F) * 4;
  const int low = min(static_cast<int>(place), 3);
  Colour colour = 0;
  for (int shift = 0; shift < 24; shift += 8) {
    const auto from = static_cast<float>(stops[low] >> shift & 0xFF);
    const auto to = static_cast<float>(stops[low + 1] >> shift & 0xFF);
    colour |= static_cast<Colour>(mul_add(to - from, place - static_cast<float>(low), from)) << shift;
  }
  return colour;
}

/// Hues a golden angle apart, so that near numbers look far apart.
TOPPLE_INLINE Colour distinct_colour(int number) {
  const float hue = static_cast<float>(static_cast<unsigned>(number) * 0x9E3779B9U >> 8) * 0x1p-24F * 6;
  const auto channel = [](float level) { return static_cast<Colour>(50 + 190 * clamp(level, 0.0F, 1.0F)); };
  return channel(abs(hue - 3) - 1) << 16 | channel(2 - abs(hue - 2)) << 8 | channel(2 - abs(hue - 4));
}

inline constexpr Colour velocity_colour = 0x19C3FF;
inline constexpr Colour force_colour = 0x14D45A;

enum class MarkShape : std::uint32_t { line, arrow, box };  // NOLINT(performance-enum-size): a Mark has no padding

/// Something to draw over the scene. A box is given by its lowest and highest corners.
struct Mark {
  Vec3 from;
  Colour colour = 0;  ///< its top byte says how transparent it is
  Vec3 to;
  MarkShape shape = MarkShape::line;
};

/// Where a world has more bodies, contacts or boxes than this, an even share of them is marked.
inline constexpr int most_marked = 10'000;

/// Of the broad phase's tree over so many colliders, which has eight boxes to a node.
inline int tree_levels(int colliders) {
  int levels = 1;
  for (; colliders > 8; colliders = (colliders + 7) / 8) ++levels;
  return levels;
}

struct MarkRequest {
  float velocity_scale = 0;  ///< metres of arrow for 1 m/s; 0 for no arrows
  float force_scale = 0;     ///< metres of arrow for 1 N
  bool bounds = false;       ///< the broad phase's padded boxes
  int tree_level = -1;       ///< of the broad phase's tree, from 0 for the root's children; -1 for none
  bool contacts = false;     ///< each point, with its normal
  bool colours = false;      ///< each constraint as a line in its solver colour
  bool operator==(const MarkRequest&) const = default;
};

}  // namespace topple
