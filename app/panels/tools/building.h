// The tools that add to a scene: dropping from the palette, drawing dominoes, and joining.
#pragma once

#include "app/panels/desk.h"

namespace topple::app {

/// Shows the ghost under the cursor, and drops it when the time comes.
void continue_carrying(Desk& desk, Carried& carried);
/// Draws on the level of the place where the stroke began. `finished` turns it into dominoes.
void continue_stroke(Desk& desk, const Touch& start, bool finished);
/// The second click makes the joint.
void click_joint_end(Desk& desk, const Touch& touch);
/// Marks the stroke so far, and the first end of a joint.
void draw_building(const Desk& desk);

}  // namespace topple::app
