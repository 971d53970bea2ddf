#pragma once

#include <string>

#include "engine/fields/fields.h"

namespace topple::app {

/// Where a bin begins, in electronvolts and in degrees.
double energy_edge(int bin);
double pitch_edge(int bin);

/// Both histograms, with a row for each bin.
std::string census_csv(const LineCensus& census);

}  // namespace topple::app
