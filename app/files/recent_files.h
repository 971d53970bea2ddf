#pragma once

#include <filesystem>
#include <vector>

namespace topple::app {

/// The files that were last opened or saved, newest first. Copies of the program share the list.
class RecentFiles {
 public:
  explicit RecentFiles(const std::filesystem::path& state_folder) : store_(state_folder / "recent") {}

  /// Those that still exist.
  [[nodiscard]] std::vector<std::filesystem::path> list() const;
  /// The list is a convenience, so a failure to write it is no error.
  void note(const std::filesystem::path& file) const;

 private:
  [[nodiscard]] std::vector<std::filesystem::path> stored() const;

  std::filesystem::path store_;
};

}  // namespace topple::app
