#include "app/fields/census_file.h"

#include <fmt/format.h>

#include <cmath>

namespace topple::app {

double energy_edge(int bin) { return std::pow(10.0, (bin - 0.5) / LineCensus::energy_bins_per_decade); }
double pitch_edge(int bin) { return 180.0 * bin / LineCensus::pitch_bins; }

std::string census_csv(const LineCensus& census) {
  std::string text = "quantity,from,to,on_line,escaped_north,escaped_south\n";
  const auto add_rows = [&](std::string_view quantity, const auto& counts, const auto& edge) {
    for (int bin = 0; bin < std::ssize(counts[0]); ++bin) {
      text += fmt::format("{},{:.6g},{:.6g},{},{},{}\n", quantity, edge(bin), edge(bin + 1), counts[0][bin],
                          counts[1][bin], counts[2][bin]);
    }
  };
  add_rows("energy_ev", census.energy, [](int bin) {
    if (bin == LineCensus::energy_bins) return HUGE_VAL;
    return bin == 0 ? 0 : energy_edge(bin);
  });
  add_rows("pitch_deg", census.pitch, pitch_edge);
  return text;
}

}  // namespace topple::app
