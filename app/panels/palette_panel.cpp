#include "app/panels/palette_panel.h"

namespace topple::app {

void show_palette(Desk&, float) {}

}  // namespace topple::app
