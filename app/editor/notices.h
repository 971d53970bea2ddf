#pragma once

#include <string>
#include <vector>

namespace topple::app {

struct Notice {
  std::string text;
  bool is_error = false;  ///< an error stays until it is dismissed
  double age = 0;         ///< in seconds
};

/// The last few messages for the user. Each goes to standard error too, where it can be copied.
class Notices {
 public:
  void say(std::string text) { add({std::move(text)}); }
  void complain(std::string text) { add({std::move(text), true}); }
  void age(double seconds);
  void dismiss_errors();
  [[nodiscard]] const std::vector<Notice>& shown() const { return shown_; }

 private:
  void add(Notice notice);

  std::vector<Notice> shown_;
};

}  // namespace topple::app
