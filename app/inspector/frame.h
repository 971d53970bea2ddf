#pragma once

#include <vector>

#include "engine/simulation.h"

namespace topple {

struct BufferSize {
  std::string_view name;
  std::size_t bytes = 0;
};

/// One frame of the window. OpenGL's passes and the steps arrive a frame or two after the rest.
struct TimedFrame {
  std::int64_t number = 0;
  HostClock::time_point began;
  float ms = 0;
  std::vector<TimedSpan> cpu;  ///< these two start from `began`
  std::vector<TimedSpan> opengl;
  std::vector<StepProfile> steps;  ///< those that started before the next frame did
  bool steps_on_gpu = false;
  int bodies = 0;
  StepStats stats;
  std::vector<BufferSize> buffers;
};

/// The step's stages, each from the start of its first launch to the end of its last.
inline std::vector<TimedSpan> stages_of(const StepProfile& profile) {
  std::vector<TimedSpan> stages;
  for (const TimedSpan& span : profile.spans) {
    if (stages.empty() || stages.back().stage != span.stage) stages.push_back({span.stage, span.stage, span.start_ms});
    stages.back().ms = span.start_ms - stages.back().start_ms + span.ms;
  }
  return stages;
}

inline TimedSpan gap_before(const TimedSpan& span) {
  return {span.stage, "gap", span.start_ms - span.gap_ms, span.gap_ms};
}

}  // namespace topple
