// Which moments `topple render` draws, and what it calls their files.
#pragma once

#include <optional>
#include <string>

namespace topple::app {

/// A file name with one `%d` or `%05d` in it.
class NumberedName {
 public:
  /// None for a name without a number. Throws InputError for one with several.
  static std::optional<NumberedName> parse(const std::string& name);
  [[nodiscard]] std::string of(int frame) const;

 private:
  std::string before_;
  std::string after_;
  int digits_ = 0;
};

/// A time, as the steps to take and the blend between the poses before and after the last of them.
struct Moment {
  int steps = 0;
  float blend = 1;
};

Moment moment_of(int frame, double fps, float dt);
/// Of those from frame 0, at the start, to the end of the last step.
double last_frame(int steps, double fps, float dt);

}  // namespace topple::app
