// The ranges of colours and arrows.
#pragma once

#include <string>
#include <string_view>

namespace topple::app {

/// The least of 1, 2 or 5 times a power of ten that is not below a positive `value`.
float round_up(float value);

/// With three digits and an SI prefix: "2.5 kPa".
std::string with_unit(double value, std::string_view unit);

struct Scale {
  float top = 1;
  bool automatic = true;

  /// Rises at once, but falls only when most of the range is unused, so that the legend holds still.
  void fit(float peak);
  bool operator==(const Scale&) const = default;
};

}  // namespace topple::app
