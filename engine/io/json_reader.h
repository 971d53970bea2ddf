// JSON whose values know their place, so that every complaint can name it.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace topple {

enum class JsonKind : std::uint8_t { null, boolean, number, text, array, object };

/// Both ends are allowed.
struct NumberRange {
  double low = 0;
  double high = 0;
};

class JsonValue;

/// Holds the values in one flat array, which is several times quicker to build and free than a tree.
class JsonDocument {
 public:
  static constexpr std::size_t deepest = 32;
  static constexpr std::size_t most_values = 100'000'000;

  /// Takes UTF-8 of under 4 GB, with or without a byte-order mark. Throws InputError with the line of a mistake.
  explicit JsonDocument(std::string_view text);
  [[nodiscard]] JsonValue root() const;

 private:
  friend class JsonValue;
  class Builder;

  struct Text {
    std::uint32_t start = 0;
    std::uint32_t size = 0;
  };

  /// Its contents follow it directly, up to `end`.
  struct Node {
    double number = 0;
    Text text;
    Text key;
    std::uint32_t end = 0;
    JsonKind kind = JsonKind::null;
  };

  [[nodiscard]] std::string_view view(Text text) const { return {characters_.data() + text.start, text.size}; }

  std::vector<Node> nodes_;
  std::string characters_;
};

/// A view into a document. Each accessor throws InputError, with the place, for a value of the wrong kind or range.
class JsonValue {
 public:
  class Iterator;

  JsonValue(const JsonDocument& document, std::uint32_t index) : document_(&document), index_(index) {}

  [[nodiscard]] JsonKind kind() const { return node().kind; }
  /// Its key in the object that holds it.
  [[nodiscard]] std::string_view key() const { return document_->view(node().key); }
  /// Such as `bodies[3].shape.radius`.
  [[nodiscard]] std::string place() const;
  /// Throws an InputError that reads as the place followed by `complaint`.
  [[noreturn]] void fail(std::string_view complaint) const;
  /// Throws "... must be `wanted`, but is ...".
  [[noreturn]] void reject(std::string_view wanted) const;

  [[nodiscard]] bool boolean() const;
  [[nodiscard]] double number(NumberRange range) const;
  [[nodiscard]] int integer(int low, int high) const;
  [[nodiscard]] std::string_view text() const;
  /// The index of its text among `words`.
  [[nodiscard]] std::size_t choice(std::span<const std::string_view> words) const;

  /// Itself, once it is known to be an array of a fitting length.
  [[nodiscard]] JsonValue list(std::size_t least, std::size_t most) const;
  /// Itself, once it is known to be an object.
  [[nodiscard]] JsonValue object() const;
  /// Refuses an unknown key, suggesting the nearest, and a repeated one. At most 64 keys.
  void allow_keys(std::span<const std::string_view> keys) const;
  void allow_keys(std::initializer_list<std::string_view> keys) const { allow_keys({keys.begin(), keys.size()}); }
  [[nodiscard]] std::optional<JsonValue> find(std::string_view key) const;
  [[nodiscard]] JsonValue at(std::string_view key) const;

  /// These cover the items of an array or the members of an object.
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] Iterator begin() const;
  [[nodiscard]] Iterator end() const;

 private:
  [[nodiscard]] const JsonDocument::Node& node() const { return document_->nodes_[index_]; }

  const JsonDocument* document_;
  std::uint32_t index_;
};

class JsonValue::Iterator {
 public:
  explicit Iterator(JsonValue value) : value_(value) {}

  JsonValue operator*() const { return value_; }
  bool operator==(const Iterator& other) const { return value_.index_ == other.value_.index_; }
  Iterator& operator++() {
    value_.index_ = value_.node().end;
    return *this;
  }

 private:
  JsonValue value_;
};

inline JsonValue JsonDocument::root() const { return {*this, 0}; }
inline JsonValue::Iterator JsonValue::begin() const { return Iterator({*document_, index_ + 1}); }
inline JsonValue::Iterator JsonValue::end() const { return Iterator({*document_, node().end}); }

}  // namespace topple
