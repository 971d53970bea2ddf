// Checked mode: looks through every buffer after every kernel.
#pragma once

#include "engine/world/instruments.h"

namespace topple {

/// A LaunchObserver. Throws std::runtime_error for the first value that is not finite and for the first stored index
/// that is out of range, so the kernel that it names is the one that wrote it, and none gets to use it.
void check_launch(const AfterLaunch& launch);

}  // namespace topple
