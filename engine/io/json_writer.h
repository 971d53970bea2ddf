// JSON text, put together from the inside out. Floats are written as briefly as reads back to the same bits.
#pragma once

#include <concepts>
#include <string>
#include <string_view>

#include "engine/math/rotation.h"

namespace topple {

/// The text of one whole value.
struct Json {
  std::string text;
};

/// A number that is not finite becomes null.
Json json(double number);
Json json(float number);
Json json(Vec3 v);
Json json(Position p);
Json json(Quat q);
/// Bytes that are not UTF-8 become the replacement character.
Json json(std::string_view text);
inline Json json(Json value) { return value; }

template <std::integral T>
Json json(T value) {
  if constexpr (std::same_as<T, bool>) {
    return {value ? "true" : "false"};
  } else {
    return {std::to_string(value)};
  }
}

/// The comma-separated inside of an array or an object.
class JsonItems {
 public:
  /// With a depth above 0, each item has a line of its own, indented that many levels.
  explicit JsonItems(std::size_t depth) : depth_(depth) {}

  /// Starts an item, and returns the text to append it to.
  std::string& next();
  [[nodiscard]] Json enclosed(char open, char close) const;

 private:
  std::size_t depth_;
  std::string text_;
};

class JsonArray {
 public:
  explicit JsonArray(std::size_t depth = 0) : items_(depth) {}

  template <class T>
  JsonArray& add(const T& value) {
    items_.next() += json(value).text;
    return *this;
  }
  [[nodiscard]] Json done() const { return items_.enclosed('[', ']'); }

 private:
  JsonItems items_;
};

class JsonObject {
 public:
  explicit JsonObject(std::size_t depth = 0) : items_(depth) {}

  template <class T>
  JsonObject& add(std::string_view key, const T& value) {
    items_.next().append(json(key).text).append(": ").append(json(value).text);
    return *this;
  }
  [[nodiscard]] Json done() const { return items_.enclosed('{', '}'); }

 private:
  JsonItems items_;
};

}  // namespace topple
