// What a file picker does, with no window in it.
#pragma once

#include <cstdint>
#include <ctime>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace topple::app {

struct FileKind {
  std::string name;
  std::vector<std::string_view> extensions;  ///< in lower case; a saved file gains the first if it has none of them
};

struct FolderEntry {
  std::string name;
  bool is_folder = false;
  std::uintmax_t bytes = 0;
  std::time_t modified = 0;
};

struct ListFilter {
  std::string text;  ///< part of the name, in any letter case
  bool every_kind = false;
  bool hidden = false;
};

struct Place {
  std::string name;
  std::filesystem::path folder;
};

/// Each action throws InputError to refuse, and then changes nothing.
class Browser {
 public:
  /// Starts in `folder`, or the nearest above it that can be read.
  Browser(const std::filesystem::path& folder, FileKind kind, bool saves);

  void enter(const std::filesystem::path& folder);
  /// Makes it, and enters it.
  void make_folder(const std::string& name);
  void set_filter(ListFilter filter);
  /// Takes a name or a path, which may start with `~`. It enters a folder, and returns a file.
  std::optional<std::filesystem::path> submit(const std::string& typed);

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  [[nodiscard]] const FileKind& kind() const { return kind_; }
  [[nodiscard]] const ListFilter& filter() const { return filter_; }
  [[nodiscard]] bool saves() const { return saves_; }
  /// Folders first, and numbers in names in order of size.
  [[nodiscard]] const std::vector<FolderEntry>& shown() const { return shown_; }

 private:
  [[nodiscard]] bool is_of_kind(const std::filesystem::path& file) const;
  [[nodiscard]] std::filesystem::path resolve(const std::string& typed) const;

  std::filesystem::path folder_;
  FileKind kind_;
  bool saves_;
  ListFilter filter_;
  std::vector<FolderEntry> entries_;
  std::vector<FolderEntry> shown_;
};

/// Those of the usual folders that exist, and then the folders of recent files.
std::vector<Place> places(const std::vector<std::filesystem::path>& recent);

/// With each control character as a question mark, so that a name stays on its line.
std::string printable(std::string name);

}  // namespace topple::app
