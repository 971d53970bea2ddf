#pragma once

#include "app/measure/overlay.h"

namespace topple::app {

/// Says what the overlay's colours and arrows stand for, at the foot of the view. Shows nothing if it has none.
void show_legend(const Overlay& overlay, bool thinned);

}  // namespace topple::app
