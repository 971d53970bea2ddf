#pragma once

#include <array>
#include <filesystem>
#include <optional>

#include "app/inspector/frame.h"
#include "engine/io/files.h"
#include "engine/io/json_writer.h"

namespace topple {

/// Steps and frames in Chrome's Trace Event Format: complete events, on a thread for each lane, and counters.
class TraceFile {
 public:
  explicit TraceFile(const std::filesystem::path& path);

  /// Oldest first. The trace's time starts with the first.
  void add(const StepProfile& profile);
  void add(const TimedFrame& frame);
  void add_counts(HostClock::time_point time, const StepStats& stats);
  void commit();

 private:
  enum class Lane : std::uint8_t { frames, cpu, steps, stages, kernels, between, opengl };

  [[nodiscard]] std::int64_t nanoseconds_at(HostClock::time_point time);
  void add_span(Lane lane, std::int64_t base_ns, const TimedSpan& span, const Json& arguments);
  void write(JsonObject& event, std::string_view phase, Lane lane, const Json& arguments);

  OutputFile file_;
  std::optional<HostClock::time_point> origin_;
  /// Where each lane's last span ends. Events of one thread may nest, but not overlap.
  std::array<std::optional<std::int64_t>, 7> ends_ns_;
};

}  // namespace topple
