#pragma once

#include "app/panels/desk.h"

namespace topple::app {

void show_help(Desk& desk);
void show_preferences(Desk& desk);
/// Errors and news, or with none a hint for the tool in hand.
void show_notices(Desk& desk);

}  // namespace topple::app
