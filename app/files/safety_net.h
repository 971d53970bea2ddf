#pragma once

#include <chrono>

#include "app/editor/editor.h"
#include "app/files/autosave.h"

namespace topple::app {

/// Keeps a copy of an editor's unsaved work, and offers back what a crash left behind.
class SafetyNet {
 public:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::seconds interval{5};

  /// The editor must outlive it.
  SafetyNet(Editor& editor, const std::filesystem::path& state_folder);
  SafetyNet(const SafetyNet&) = delete;
  SafetyNet& operator=(const SafetyNet&) = delete;
  /// Removes the copy, unless it was left or an exception is ending the program.
  ~SafetyNet();

  /// Starts a copy if one is due. A failure becomes a notice, once.
  void keep_up(Clock::time_point now);
  /// Brings the copy up to date before it returns. False if there is no unsaved work, or that failed.
  bool copy_now();
  /// The same, and leaves the copy for the next start.
  bool leave_copy() {
    is_left_ = true;
    return copy_now();
  }
  [[nodiscard]] bool is_writing() const { return autosave_.is_writing(); }

  [[nodiscard]] bool has_offer() const { return offer_.has_value(); }
  /// The dialog that leads to one of the next three.
  void show_offer();
  void recover();
  void discard_offer();
  /// Leaves the work for the next start.
  void put_off_offer() { offer_.reset(); }

 private:
  void start_copy();
  void note_failure(const std::exception& error);

  Editor* editor_;
  std::filesystem::path root_;
  Autosave autosave_;
  std::optional<AutosaveFolder> offer_;
  std::optional<std::int64_t> copied_revision_;
  Clock::time_point due_;
  bool has_complained_ = false;
  bool is_left_ = false;
};

}  // namespace topple::app
