#pragma once

#include "app/panels/desk.h"

namespace topple::app {

/// Across the top of the window. Returns its height.
float show_toolbar(Desk& desk);

}  // namespace topple::app
