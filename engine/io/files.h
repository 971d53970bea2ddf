// Reading whole files, and writing them so that a failure never damages an earlier copy.
#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace topple {

struct FileCloser {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};

using OpenFile = std::unique_ptr<std::FILE, FileCloser>;

/// Throws InputError, naming the file, if it cannot be read or is larger than `most_megabytes`.
std::string read_file(const std::filesystem::path& path, std::size_t most_megabytes);

/// Replaces the file whole or not at all. Throws as OutputFile does.
void write_file(const std::filesystem::path& path, std::string_view text);

/// Ignores letter case. `extension` is in lower case, with its dot.
bool has_extension(const std::filesystem::path& path, std::string_view extension);

/// A file that appears whole at `commit`, or not at all. A pipe or a device is written as the text arrives.
class OutputFile {
 public:
  /// Throws InputError, naming the file, if it cannot be written.
  explicit OutputFile(std::filesystem::path path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  /// These throw std::system_error, for a full disk say.
  void write(std::string_view text);
  void commit();

 private:
  OpenFile open_draft();
  void require(bool success) const;

  std::filesystem::path path_;
  std::filesystem::path target_;  ///< what a link at `path_` leads to; empty for a pipe or a device
  std::filesystem::path draft_;
  bool draft_is_named_ = false;
  OpenFile file_;
};

}  // namespace topple
