#pragma once

#include <filesystem>

#include "engine/compute/profile.h"
#include "engine/io/files.h"

namespace topple {

/// Step profiles in Chrome's Trace Event Format, laid end to end, with a lane each for steps, stages and kernels.
class TraceFile {
 public:
  explicit TraceFile(const std::filesystem::path& path);

  void add(const StepProfile& profile);
  void commit();

 private:
  enum class Lane : std::uint8_t { steps = 1, stages, kernels };

  void add_event(Lane lane, const TimedSpan& span, std::int64_t step);

  OutputFile file_;
  double step_start_ms_ = 0;
};

}  // namespace topple
