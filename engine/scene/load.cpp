#include "engine/scene/load.h"

#include "engine/scene/library.h"

namespace topple {

Scene load_scene(const std::string& source) { return make_built_in(source); }

}  // namespace topple
