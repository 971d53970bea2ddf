// What a generator makes: shapes in places, standing on y = 0, and not yet part of any scene.
#pragma once

#include <vector>

#include "engine/scene/builder.h"
#include "engine/scene/generators/palette.h"

namespace topple {

struct LaidPiece {
  Shape shape;
  Position position;
  Quat rotation;
  double along = 0;  ///< how far through the build it lies, from 0 to 1
};

using Layout = std::vector<LaidPiece>;

inline constexpr Vec3 up{0, 1, 0};

/// The offset of item `index` from the middle of a row of `count` with unit spacing.
constexpr double centred(int index, int count) { return index - (count - 1) / 2.0; }

/// The share of the way from the first of `count` items to the last.
constexpr double share_of(int index, int count) { return count > 1 ? index / (count - 1.0) : 0; }

/// `point` turned about Y.
Position turned(Position point, double angle);

/// Turns the layout about Y by `heading`, then shifts it.
Layout moved(Layout layout, Position shift, double heading = 0);

void append(Layout& layout, const Layout& more);

/// Adds a copy of `like` in the shape and pose of the piece, and returns its id.
int add_piece(SceneBuilder& builder, const LaidPiece& piece, const Body& like);

/// Adds a copy of `like` for each piece, and returns the id of the first.
int add_layout(SceneBuilder& builder, const Layout& layout, const Palette& palette, const Body& like = {});

}  // namespace topple
