// What the File menu does: its dialogs, dropped files, autosave and recovery.
#pragma once

#include <deque>
#include <memory>

#include "app/commands/bake.h"
#include "app/editor/editor.h"
#include "app/files/file_picker.h"
#include "app/files/import_dialog.h"
#include "app/files/recent_files.h"
#include "app/files/safety_net.h"

namespace topple::app {

/// Only a breakdown throws here: any other failure is shown, and leaves the scene as it was.
class Files {
 public:
  /// The editor and the back end must outlive it. Recent files and autosaves are kept in `state_folder`.
  Files(Editor& editor, Backend& backend, const std::filesystem::path& state_folder);

  /// Call in every frame, outside any window. It shows any dialog, and autosaves.
  void show();
  /// An item for a menu that the caller has begun.
  void show_recent_menu();
  /// While a dialog is up, the keyboard and the mouse are its own.
  [[nodiscard]] bool is_asking() const;
  /// While this holds, the window must keep drawing frames.
  [[nodiscard]] bool is_busy() const {
    return task_ || bake_ || import_.is_reading() || (!dropped_.empty() && !is_asking());
  }

  /// Does `action` once unsaved work has been saved or given up; not at all if the user cancels.
  void after_asking(std::function<void()> action);
  /// A file or a built-in scene. It asks about unsaved work.
  void open(const std::string& source);
  /// A scene opens, and a model is imported. Several take their turns.
  void drop(std::filesystem::path file) { dropped_.push_back(std::move(file)); }
  [[nodiscard]] std::vector<std::filesystem::path> recent() const { return recent_.list(); }

  void pick(FileKind kind, bool saves, FilePicker::Request request);
  /// Calls `show`, which draws a dialog and does a slice of long work, in every frame until it returns false or throws.
  void occupy(std::function<bool()> show) { task_ = std::move(show); }

  /// Ends the dialogs and the long work, which may refer to panels that are about to go.
  void abandon_work();

  [[nodiscard]] Backend& backend() const { return *backend_; }
  [[nodiscard]] SafetyNet& safety_net() { return safety_net_; }

  void new_scene();
  void open_dialog();
  void import_dialog();
  void export_dialog();
  void save();
  void save_as() { save_as_then(nullptr); }
  void quit() {
    after_asking([this] { is_quitting_ = true; });
  }
  [[nodiscard]] bool is_quitting() const { return is_quitting_; }

 private:
  void save_then(const std::function<void()>& next);
  void save_as_then(const std::function<void()>& next);
  void save_to(const std::filesystem::path& file);
  void take_model(ImportDialog::Result model);
  void take_drop();
  void note_source();
  void show_dialog();
  void show_unsaved_question();
  void show_export();

  Editor* editor_;
  Backend* backend_;
  RecentFiles recent_;
  SafetyNet safety_net_;
  ImportDialog import_;
  std::optional<FilePicker> picker_;
  std::function<void()> after_question_;
  std::function<void()> after_picker_;
  std::function<bool()> task_;
  std::unique_ptr<Bake> bake_;
  std::deque<std::filesystem::path> dropped_;
  std::vector<std::filesystem::path> listed_recent_;
  std::filesystem::path folder_ = ".";  ///< where the picker starts
  float export_seconds_ = 10;
  bool is_quitting_ = false;
};

}  // namespace topple::app
