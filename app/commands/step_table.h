#pragma once

#include "engine/io/files.h"
#include "engine/simulation.h"

namespace topple {

/// A CSV of `simulate`, with a row for each thing of one kind at each written step.
class StepTable {
 public:
  /// Water, sand and charges are all `particles`.
  enum class Of : std::uint8_t { bodies, particles, field_line };

  StepTable(Of kind, const std::filesystem::path& path);

  void add(int step, const Scene& scene, Simulation& simulation);
  void commit() { file_.commit(); }

 private:
  Of kind_;
  OutputFile file_;
};

}  // namespace topple
