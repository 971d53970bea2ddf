#pragma once

#include "engine/platform.h"

namespace topple {

/// Holds back Ctrl-C and its like while it lives, so that files can be closed first. One that came then ends the
/// program as usual.
class HeldStopSignals {
 public:
  HeldStopSignals() { platform::hold_stop_signals(); }
  HeldStopSignals(const HeldStopSignals&) = delete;
  HeldStopSignals& operator=(const HeldStopSignals&) = delete;
  ~HeldStopSignals() { platform::release_stop_signals(); }
};

}  // namespace topple
