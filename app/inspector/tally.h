// Times over the latest steps or frames, as a tree: the whole, its stages, their kernels and their phases.
#pragma once

#include <deque>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/compute/profile.h"

namespace topple {

enum class RowKind : std::uint8_t { whole, stage, kernel, phase, overhead };

/// One row, for each step or frame, with all its launches taken together. A step without one counts as 0.
struct Figures {
  std::string_view name;
  RowKind kind = RowKind::whole;
  double calls = 0;
  float last_ms = 0;
  float mean_ms = 0;
  float p50_ms = 0;
  float p99_ms = 0;
  float noise_ms = 0;  ///< of the mean
  float gap_ms = 0;    ///< the mean idle time before it
  float share = 0;     ///< of the whole
  double items = 0;
  LaunchShape shape;
  std::vector<float> samples;  ///< oldest first
  std::vector<Figures> parts;  ///< in order of first launch

  [[nodiscard]] double ns_per_item() const { return items > 0 ? mean_ms * 1e6 / items : 0; }
  /// Null if there is none.
  [[nodiscard]] const Figures* part(std::string_view part_name) const;
};

/// By nearest rank.
float percentile(std::span<const float> sorted, std::size_t percent);

/// Half the width of a 95% interval for the mean. Neighbouring steps are alike, so it comes from the means of eight
/// runs of them. With fewer samples than that it is 0.
float noise_of(std::span<const float> samples);

struct TimeChange {
  float ms = 0;
  float noise_ms = 0;

  [[nodiscard]] bool is_clear() const { return ms > noise_ms || ms < -noise_ms; }
};

TimeChange change_from(const Figures& before, const Figures& now);

class Tally {
 public:
  /// It keeps the latest `window` samples.
  Tally(std::string_view name, std::size_t window) : root_{name}, window_(window) {}

  /// Stages, kernels and phases, and a row each for the gaps and the timers.
  void add_step(const StepProfile& profile);
  /// A row for each name, and their sum.
  void add_parts(std::span<const TimedSpan> spans);

  [[nodiscard]] Figures figures() const;
  [[nodiscard]] float timer_ms() const { return timer_ms_; }
  [[nodiscard]] float tick_ms() const { return tick_ms_; }

 private:
  struct Sample {
    float ms = 0;
    float gap_ms = 0;
    int calls = 0;
    float items = 0;
  };

  struct Row {
    std::string_view name;
    RowKind kind = RowKind::whole;
    LaunchShape shape;
    Sample open;
    std::deque<Sample> samples;
    std::vector<Row> parts;

    Row& part(std::string_view part_name, RowKind part_kind);
    void add(const TimedSpan& span);
    void close(std::size_t window);
    [[nodiscard]] Figures figures(std::optional<float> whole_ms) const;
  };

  Row root_;
  std::size_t window_;
  float timer_ms_ = 0;
  float tick_ms_ = 0;
};

}  // namespace topple
