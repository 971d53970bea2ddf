// What several showcase scenes have in common.
#pragma once

#include "engine/scene/builder.h"
#include "engine/scene/generators/palette.h"

namespace topple::built_in {

inline Body steel() { return {.density = 7850, .colour = steel_colour}; }
inline Body wood() { return {.density = 600, .colour = wood_colour}; }
inline Body fixture(Colour colour) { return {.motion = Motion::fixed, .colour = colour}; }

/// Adds a ball that flies from `start` to reach `target` after `seconds`.
inline void throw_ball(SceneBuilder& builder, float radius, Position start, Position target, float seconds) {
  Body& ball = builder.add(SphereShape{radius}, start, steel());
  ball.name = "ball";
  ball.start.velocity = narrow(target - start) / seconds - builder.scene().settings.gravity * (seconds / 2);
  ball.surface.rolling_resistance = radius / 20;
}

}  // namespace topple::built_in
