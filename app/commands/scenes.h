#pragma once

namespace topple {

/// Lists the built-in scenes.
int run_scenes();

}  // namespace topple
