// glTF's lists, whose items refer to each other by index.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "engine/io/json_reader.h"

namespace topple::models {

/// Follows a path of keys, any of which may be absent.
inline std::optional<JsonValue> find_path(JsonValue json, std::initializer_list<std::string_view> keys) {
  std::optional<JsonValue> found = json;
  for (const std::string_view key : keys) found = found ? found->find(key) : std::nullopt;
  return found;
}

/// None if the list is absent.
inline std::vector<JsonValue> items_at(JsonValue json, std::initializer_list<std::string_view> keys) {
  std::vector<JsonValue> items;
  if (const auto list = find_path(json, keys)) {
    for (const JsonValue item : list->list(0, JsonDocument::most_values)) items.push_back(item);
  }
  return items;
}

template <class Items>
int index_into(const Items& items, JsonValue index) {
  if (items.empty()) index.fail("refers to a list that is empty or absent");
  return index.integer(0, static_cast<int>(items.size()) - 1);
}

inline double number_or(JsonValue object, std::string_view key, NumberRange range, double usual) {
  const auto member = object.find(key);
  return member ? member->number(range) : usual;
}

inline bool is_set(JsonValue object, std::string_view key) {
  const auto member = object.find(key);
  return member && member->boolean();
}

}  // namespace topple::models
