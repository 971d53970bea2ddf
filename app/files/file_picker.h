#pragma once

#include <functional>

#include "app/files/browser.h"

namespace topple::app {

/// The dialog in which a file is chosen.
class FilePicker {
 public:
  struct Request {
    const char* title = "";
    const char* verb = "";  ///< on the button
    std::string name;       ///< to suggest
    /// If it throws, the picker stays open and shows why.
    std::function<void(const std::filesystem::path&)> take;
    /// Draws the caller's own choices beside the buttons.
    std::function<void()> more;
  };

  FilePicker(Browser browser, std::vector<Place> places, Request request);

  /// Returns whether it is still open.
  bool show();

 private:
  void show_location();
  void show_places();
  void show_entries();
  /// Returns whether it was double-clicked.
  bool show_entry(int index);
  void keep_early_typing(bool name_has_keyboard);
  void show_name();
  void show_buttons();
  void show_replace_question();
  void show_new_folder();
  void follow_keys();

  void attempt(const std::function<void()>& action);
  void enter(const std::filesystem::path& folder);
  void moved();
  void select(int index);
  void set_name(std::string name);
  void submit();
  void take(const std::filesystem::path& file);

  Browser browser_;
  std::vector<Place> places_;
  Request request_;
  std::string location_;
  std::string name_;
  std::u32string early_typing_;
  std::string error_;
  std::optional<std::string> new_folder_;
  std::optional<std::filesystem::path> to_replace_;
  int selected_ = -1;
  bool name_changed_ = true;  ///< by other means than typing in it
  bool wants_focus_ = true;
  bool typing_above_ = false;  ///< in the location or the filter
  bool wants_scroll_ = false;
  bool open_ = true;
};

}  // namespace topple::app
