#pragma once

#include "engine/world/launch_watch.h"
#include "engine/world/world_store.h"

namespace topple {

class Medium;

/// What a world shows to the things that are attached to it.
struct WorldParts {
  Simulation& simulation;
  WorldStore& store;
  LaunchWatch& watch;
  std::span<Medium* const> media;  ///< null until the world has been made
};

}  // namespace topple
