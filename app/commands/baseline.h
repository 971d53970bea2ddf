// An earlier `topple bench --csv`, to compare a run with.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace topple {

struct BaselineRow {
  std::string scene;
  std::string substeps;
  double steps = 0;
  std::string hash;
  double mean_ms = 0;
  double noise_ms = 0;
};

/// Throws InputError with the file, the row and the cause.
std::vector<BaselineRow> read_baseline(const std::filesystem::path& path);

/// How `now` compares with the row of the same scene, substeps and steps: "1.25±0.02x as fast, same hash".
std::string compare(const BaselineRow& now, const std::vector<BaselineRow>& baseline);

}  // namespace topple
