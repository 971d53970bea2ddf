#pragma once

#include <chrono>
#include <string>

namespace topple {

class Stopwatch {
 public:
  [[nodiscard]] double ms() const { return std::chrono::duration<double, std::milli>(Clock::now() - start_).count(); }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

/// One line on standard error that shows how far long work has come. Silent unless that is a terminal.
class Progress {
 public:
  Progress(std::string label, int total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  /// Wipes the line.
  ~Progress();

  void show(int done);

 private:
  std::string label_;
  int total_;
  bool on_terminal_;
  Stopwatch clock_;
  double shown_at_ms_ = 0;
};

}  // namespace topple
