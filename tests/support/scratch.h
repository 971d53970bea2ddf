#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>
#include <string_view>

#include "engine/io/files.h"

namespace topple {

/// An empty folder that goes away with the test.
class Scratch {
 public:
  Scratch() {
    std::string pattern = testing::TempDir() + "topple-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
    folder_ = pattern;
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
  }

  [[nodiscard]] std::string path(std::string_view name = "") const { return folder_ / name; }
  [[nodiscard]] std::string read(std::string_view name) const { return read_file(path(name), 100); }
  [[nodiscard]] long file_count() const { return std::distance(std::filesystem::directory_iterator(folder_), {}); }

  /// Returns the file's path.
  std::string write(std::string_view name, std::string_view text) const {
    std::ofstream(path(name), std::ios::binary) << text;
    return path(name);
  }

 private:
  std::filesystem::path folder_;
};

}  // namespace topple
