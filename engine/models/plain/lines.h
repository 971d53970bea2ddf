#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace topple::models {

/// Walks a model's text, line by line and word by word, whatever its line ends and its spacing.
class Lines {
 public:
  /// Throws InputError for UTF-16.
  explicit Lines(std::string_view bytes);

  /// Goes to the next line that is not blank; false at the end.
  bool advance();
  /// Empty at the end of the line. A backslash there carries it on.
  std::string_view word();
  /// Takes what is left of the line.
  std::string_view rest_of_line();
  [[nodiscard]] bool is_at_end_of_line() const { return line_.empty(); }
  /// All that follows the line's end.
  [[nodiscard]] std::string_view later_bytes() const { return later_; }

  [[nodiscard]] int number() const { return number_; }
  /// Throws an InputError that names the line.
  [[noreturn]] void fail(std::string_view complaint) const;

  /// Appends a space and then the next word, as Assimp can read it. Fails unless it is a finite number.
  void copy_coordinate(std::string& to);

 private:
  std::string_view line_;
  std::string_view later_;
  int number_ = 0;
};

/// Appends a space and then the number, with a point for a decimal comma and a digit before it. If the word is no
/// finite number, it appends nothing.
std::optional<double> copy_number(std::string_view word, std::string& to);

}  // namespace topple::models
