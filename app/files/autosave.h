// Copies of unsaved work that outlive a crash.
#pragma once

#include <filesystem>
#include <functional>
#include <future>
#include <optional>
#include <string>

#include "engine/io/files.h"
#include "engine/scene/change.h"

namespace topple::app {

/// A folder with one autosave, locked for as long as this lives. The kernel drops the lock however a process ends, so
/// a folder that nobody has locked is one that was left behind.
class AutosaveFolder {
 public:
  /// A new one, under `root`. Throws std::system_error.
  static AutosaveFolder make(const std::filesystem::path& root);
  /// Takes the newest that was left behind, if there is one.
  static std::optional<AutosaveFolder> claim_abandoned(const std::filesystem::path& root);

  void write(const Project& project, const std::string& source) const;
  [[nodiscard]] std::filesystem::path scene_file() const;
  /// The file or the built-in scene that the work began from.
  [[nodiscard]] std::string source() const;
  void remove() const;

 private:
  explicit AutosaveFolder(std::filesystem::path path);

  std::filesystem::path path_;
  OpenFile lock_;  ///< null if another has the folder
};

/// Writes on a thread of its own.
class Autosave {
 public:
  explicit Autosave(std::filesystem::path root) : root_(std::move(root)) {}

  [[nodiscard]] bool is_writing() const { return writing_.valid(); }
  /// It first waits for a write that is under way. `project` is called on the thread. Throws if there is nowhere to
  /// write.
  void start(std::function<Project()> project, std::string source);
  /// Takes note of a write that has ended, and throws its failure.
  void poll();
  /// Waits for the write that was started, and throws its failure.
  void finish() { writing_.get(); }
  /// Removes the copy. It first waits for a write that is under way.
  void discard() { replace(std::nullopt); }
  /// Makes recovered work's folder this one's, so that the work is never without a copy.
  void adopt(AutosaveFolder folder) { replace(std::move(folder)); }

 private:
  void replace(std::optional<AutosaveFolder> folder);

  std::filesystem::path root_;
  std::optional<AutosaveFolder> folder_;
  std::future<void> writing_;  ///< last, because ending it waits for the thread that uses the folder
};

}  // namespace topple::app
