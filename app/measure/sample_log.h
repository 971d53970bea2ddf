// The history behind the plots and trails. It follows the run through rewinds and branches.
#pragma once

#include <deque>
#include <map>
#include <span>
#include <string>

#include "engine/world/readings.h"

namespace topple::app {

struct LogEntry {
  std::int64_t step = 0;
  Totals totals;
  int body = -1;  ///< whose motion this is, or -1
  BodyMotion motion;
  int charge = -1;  ///< likewise, for a test charge
};

class SampleLog {
 public:
  /// An hour, and a minute, at 60 steps a second.
  static constexpr std::size_t most_entries = 216'000;
  static constexpr std::size_t most_trail_steps = 3600;

  /// The bodies of the samples to come. With `plots_first`, the entries keep the first one's motion.
  void follow(std::span<const int> bodies, bool plots_first);
  /// A sample that repeats the log is a rewind, and what came later stays. Any other replaces all from its step on.
  void add(const Sample& sample);
  /// Gives the newest sample the motion of a test charge.
  void add_charge(int charge, const BodyMotion& motion);
  void forget_after(std::int64_t step);

  /// Of the newest sample.
  [[nodiscard]] std::int64_t step() const { return step_; }
  [[nodiscard]] std::vector<LogEntry> between(std::int64_t first, std::int64_t last) const;
  /// They fade toward `first`.
  [[nodiscard]] std::vector<Mark> trails(std::int64_t first, std::int64_t last) const;
  [[nodiscard]] std::string csv(std::int64_t last, double dt) const;

 private:
  std::vector<int> bodies_;
  int plotted_ = -1;
  std::int64_t step_ = 0;
  std::deque<LogEntry> entries_;
  std::map<std::int64_t, std::vector<Vec3>> places_;
};

}  // namespace topple::app
