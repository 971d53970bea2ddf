// Changes one value of a JSON text, for tests that try a reader on what it was not given.
#pragma once

#include <string>
#include <vector>

#include "engine/io/json_reader.h"
#include "engine/io/json_writer.h"

namespace topple {

struct JsonPlace {
  JsonValue value;
  int holder = -1;  ///< the place of the list or object that it is in
  bool is_member = false;
  std::string text;                ///< of the value itself
  std::size_t begin = 0, end = 0;  ///< in the whole text, from its key if it has one
};

/// A JSON text with the place of each of its values.
class EditableJson {
 public:
  explicit EditableJson(std::string_view source) : document_(source) { write(document_.root(), -1); }
  EditableJson(const EditableJson&) = delete;
  EditableJson& operator=(const EditableJson&) = delete;
  ~EditableJson() = default;

  /// The root comes first.
  [[nodiscard]] const std::vector<JsonPlace>& places() const { return places_; }

  /// These return the whole text, changed.
  [[nodiscard]] std::string replaced(const JsonPlace& place, std::string_view value) const {
    return std::string(text_).replace(place.end - place.text.size(), place.text.size(), value);
  }
  [[nodiscard]] std::string repeated(const JsonPlace& place) const {
    return std::string(text_).insert(place.end, "," + text_.substr(place.begin, place.end - place.begin));
  }
  [[nodiscard]] std::string without(const JsonPlace& place) const {
    const bool is_first = place.begin == 0 || text_[place.begin - 1] != ',';
    const bool has_comma = !is_first || text_[place.end] == ',';
    return std::string(text_).erase(place.begin - (is_first ? 0 : 1), place.end - place.begin + (has_comma ? 1 : 0));
  }

 private:
  void write(JsonValue value, int holder) {
    const auto index = static_cast<int>(places_.size());
    const bool is_member = holder >= 0 && places_[holder].value.kind() == JsonKind::object;
    places_.push_back({.value = value, .holder = holder, .is_member = is_member, .begin = text_.size()});
    if (is_member) text_ += json(value.key()).text + ':';
    const std::size_t start = text_.size();
    if (value.kind() == JsonKind::null) text_ += "null";
    if (value.kind() == JsonKind::boolean) text_ += json(value.boolean()).text;
    if (value.kind() == JsonKind::number) text_ += json(value.number({-1.8e307, 1.8e307})).text;
    if (value.kind() == JsonKind::text) text_ += json(value.text()).text;
    if (value.kind() == JsonKind::array || value.kind() == JsonKind::object) {
      text_ += value.kind() == JsonKind::array ? '[' : '{';
      for (const JsonValue item : value) {
        if (text_.size() > start + 1) text_ += ',';
        write(item, index);
      }
      text_ += value.kind() == JsonKind::array ? ']' : '}';
    }
    places_[index].text = text_.substr(start);
    places_[index].end = text_.size();
  }

  JsonDocument document_;
  std::string text_;
  std::vector<JsonPlace> places_;
};

}  // namespace topple
