// Bodies that are held together by joints.
#pragma once

#include <span>

#include "engine/scene/generators/layout.h"

namespace topple {

/// A capsule whose tips are at the two points, which must be two radii or more apart.
LaidPiece capsule_between(Position from, Position to, float radius);

struct ChainEnds {
  int first = the_world;
  int last = the_world;
};

/// Adds a link between each point and the next, on ball joints, and returns the id of the first.
int add_chain(SceneBuilder& builder, std::span<const Position> points, float radius, const Body& like, ChainEnds ends);

/// A joint that keeps two points from getting further apart than they are.
Joint rope(int a, Position on_a, int b, Position on_b);

/// Copies `like` between each two boxes that share part of a face, from the body `first` on. They must be unturned and
/// listed from the bottom up, as a wall's are.
void glue_boxes(Scene& scene, int first, const Joint& like);

}  // namespace topple
