// The panels that tell or ask the user something.
#pragma once

#include "app/panels/desk.h"

namespace topple::app {

void show_help(Desk& desk);
/// At the bottom: the notices or, while there are none, a reminder of what the mouse does.
void show_notices(Desk& desk);
/// Asks whether to save before `desk.after_question` runs.
void show_unsaved_question(Desk& desk);

}  // namespace topple::app
