// The contents of the toolbar's menus.
#pragma once

#include "app/panels/desk.h"

namespace topple::app {

void show_scene_menu(Desk& desk);
void show_settings_menu(Desk& desk);

}  // namespace topple::app
