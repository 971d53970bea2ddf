#include "app/measure/scale.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace topple::app {

float round_up(float value) {
  const double power = std::pow(10.0, std::floor(std::log10(double{value})));
  for (const double digit : {1, 2, 5}) {
    if (static_cast<float>(digit * power) >= value) return static_cast<float>(digit * power);
  }
  return static_cast<float>(10 * power);
}

std::string with_unit(double value, std::string_view unit) {
  constexpr std::array prefixes{"n", "µ", "m", "", "k", "M", "G", "T"};
  if (value == 0 || !std::isfinite(value)) return fmt::format("{} {}", value, unit);
  // What three digits round up to 1000 belongs to the next prefix.
  const double thousands = std::clamp(std::floor(std::log10(std::abs(value) / 0.9995) / 3), -3.0, 4.0);
  return fmt::format("{:.3g} {}{}", value / std::pow(1000.0, thousands), prefixes[static_cast<int>(thousands) + 3],
                     unit);
}

void Scale::fit(float peak) {
  if (automatic && peak > 0 && (peak > top || peak < top / 6)) top = round_up(std::clamp(peak, 1e-9F, 1e15F));
}

}  // namespace topple::app
