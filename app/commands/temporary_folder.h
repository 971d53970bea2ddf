#pragma once

#include <filesystem>
#include <string>
#include <system_error>

#include "app/capture/new_file.h"

namespace topple {

/// A new folder for a trial's files, which goes with all that is in it.
class TemporaryFolder {
 public:
  TemporaryFolder() = default;
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] std::string file(const std::string& name) const { return path_ / name; }

 private:
  std::filesystem::path path_ = app::make_private_folder(std::filesystem::temp_directory_path());
};

}  // namespace topple
