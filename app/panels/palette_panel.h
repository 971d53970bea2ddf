#pragma once

#include "app/panels/desk.h"

namespace topple::app {

/// At the left of the window, from `top` down. A press on a toy starts its drag.
void show_palette(Desk& desk, float top);

}  // namespace topple::app
