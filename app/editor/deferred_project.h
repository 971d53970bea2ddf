#pragma once

#include <functional>

#include "app/editor/editor.h"

namespace topple::app {

/// Gives what `Editor::project` would give now, later and on any thread. To make it copies no body.
std::function<Project()> deferred_project(const Editor& editor);

}  // namespace topple::app
