// Fills a JsonDocument from the events of nlohmann's parser.
#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "engine/error.h"
#include "engine/io/json_reader.h"
#include "engine/io/suggestion.h"
#include "engine/io/text.h"

namespace topple {
namespace {

/// The parser's own words, less its error number and its echo of the input, which may be any length and any bytes.
std::string_view cause_in(std::string_view message) {
  const std::size_t dash = message.find(" - ");
  if (dash == std::string_view::npos) return "the number is too large";
  message.remove_prefix(dash + 3);
  return message.substr(0, message.find("; last read"));
}

/// The word in which the parser stopped, which shows a comment or a NaN for what it is.
std::string_view word_at(std::string_view source, std::size_t place) {
  constexpr std::string_view separators = " \t\r\n,:[]{}";
  if (place >= source.size()) return {};
  const std::size_t start = place == 0 ? 0 : source.find_last_of(separators, place - 1) + 1;
  return source.substr(start, source.find_first_of(separators, place) - start);
}

[[noreturn]] void refuse_size() {
  throw InputError(fmt::format("holds more than the limit of {} values", JsonDocument::most_values));
}

}  // namespace

class JsonDocument::Builder {
 public:
  Builder(JsonDocument& document, std::string_view source) : document_(&document), source_(source) {}

  bool null() { return add({}); }
  bool boolean(bool value) { return add({.number = value ? 1.0 : 0.0, .kind = JsonKind::boolean}); }
  bool number_integer(std::int64_t value) { return number_float(static_cast<double>(value), {}); }
  bool number_unsigned(std::uint64_t value) { return number_float(static_cast<double>(value), {}); }
  bool number_float(double value, std::string_view /*digits*/) {
    return add({.number = value, .kind = JsonKind::number});
  }
  bool string(const std::string& value) { return add({.text = keep(value), .kind = JsonKind::text}); }
  static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(JsonKind::object); }
  bool start_array(std::size_t /*size*/) { return open(JsonKind::array); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool key(const std::string& name) {
    key_ = keep(name);
    return true;
  }

  bool parse_error(std::size_t read, const std::string& /*token*/, const std::exception& error) {
    const std::string_view before = source_.substr(0, std::max<std::size_t>(read, 1) - 1);
    const std::size_t line_start = before.rfind('\n') + 1;
    const std::string_view word = word_at(source_, before.size());
    throw InputError(fmt::format("line {}, column {}: not valid JSON in UTF-8: {}{}",
                                 std::ranges::count(before, '\n') + 1, before.size() - line_start + 1,
                                 cause_in(error.what()), word.empty() ? "" : ", at " + quote(word)));
  }

 private:
  [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(document_->nodes_.size()); }

  Text keep(std::string_view text) {
    const auto start = static_cast<std::uint32_t>(document_->characters_.size());
    document_->characters_ += text;
    return {start, static_cast<std::uint32_t>(text.size())};
  }

  bool add(Node node) {
    if (count() == most_values) refuse_size();
    node.key = std::exchange(key_, {});
    node.end = count() + 1;
    document_->nodes_.push_back(node);
    return true;
  }

  bool open(JsonKind kind) {
    open_.push_back(count());
    add({.kind = kind});
    if (open_.size() <= deepest) return true;
    const JsonValue innermost(*document_, open_.back());
    while (!open_.empty()) close();
    innermost.fail(fmt::format("is nested more than {} deep", deepest));
  }

  bool close() {
    document_->nodes_[open_.back()].end = count();
    open_.pop_back();
    return true;
  }

  JsonDocument* document_;
  std::string_view source_;
  std::vector<std::uint32_t> open_;
  Text key_;
};

JsonDocument::JsonDocument(std::string_view text) {
  text = text_of_file(text);
  // A comma comes before each value but the first of a list or an object.
  const auto commas = static_cast<std::size_t>(std::ranges::count(text, ','));
  if (commas >= most_values) refuse_size();
  nodes_.reserve(std::min(commas + commas / 2, most_values));
  Builder builder(*this, text);
  nlohmann::json::sax_parse(text.begin(), text.end(), &builder);
}

}  // namespace topple
