#pragma once

#include <filesystem>
#include <span>

#include "engine/io/files.h"
#include "engine/scene/scene.h"

namespace topple {

/// The CSV of `--state-out`: a row for each body at each written step.
class StateFile {
 public:
  explicit StateFile(const std::filesystem::path& path);

  void add(int step, const Scene& scene, std::span<const BodyState> states);
  void commit() { file_.commit(); }

 private:
  OutputFile file_;
};

}  // namespace topple
