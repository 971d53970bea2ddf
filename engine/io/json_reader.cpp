#include "engine/io/json_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <bitset>
#include <cmath>

#include "engine/error.h"
#include "engine/io/suggestion.h"

namespace topple {

std::string JsonValue::place() const {
  std::string path;
  for (JsonValue holder = document_->root(); holder.index_ != index_;) {
    Iterator child = holder.begin();
    int position = 0;
    for (; (*child).node().end <= index_; ++child) ++position;
    if (holder.kind() == JsonKind::array) {
      path += fmt::format("[{}]", position);
    } else {
      path += fmt::format("{}{:.60}", path.empty() ? "" : ".", (*child).key());
    }
    holder = *child;
  }
  return index_ == 0 ? "the top level" : path;
}

void JsonValue::fail(std::string_view complaint) const { throw InputError(fmt::format("{} {}", place(), complaint)); }

void JsonValue::reject(std::string_view wanted) const {
  std::string found = "null";
  if (kind() == JsonKind::boolean) found = node().number != 0 ? "true" : "false";
  if (kind() == JsonKind::number) found = fmt::to_string(node().number);
  if (kind() == JsonKind::text) found = quote(document_->view(node().text));
  if (kind() == JsonKind::array) found = fmt::format("a list of {}", size());
  if (kind() == JsonKind::object) found = "an object";
  fail(fmt::format("must be {}, but is {}", wanted, found));
}

bool JsonValue::boolean() const {
  if (kind() != JsonKind::boolean) reject("true or false");
  return node().number != 0;
}

double JsonValue::number(NumberRange range) const {
  const double value = node().number;
  if (kind() != JsonKind::number || value < range.low || value > range.high) {
    reject(fmt::format("a number from {:g} to {:g}", range.low, range.high));
  }
  return value;
}

int JsonValue::integer(int low, int high) const {
  const double value = node().number;
  if (kind() != JsonKind::number || value < low || value > high || value != std::floor(value)) {
    reject(fmt::format("a whole number from {} to {}", low, high));
  }
  return static_cast<int>(value);
}

std::string_view JsonValue::text() const {
  if (kind() != JsonKind::text) reject("text in quotes");
  return document_->view(node().text);
}

std::size_t JsonValue::choice(std::span<const std::string_view> words) const {
  const auto found = std::ranges::find(words, text());
  if (found == words.end()) fail(fmt::format("cannot be {}; {}", quote(text()), suggest(text(), words)));
  return found - words.begin();
}

JsonValue JsonValue::list(std::size_t least, std::size_t most) const {
  const std::size_t count = size();
  if (kind() != JsonKind::array || count < least || count > most) {
    reject(least == most ? fmt::format("a list of {}", most) : fmt::format("a list of {} to {} items", least, most));
  }
  return *this;
}

JsonValue JsonValue::object() const {
  if (kind() != JsonKind::object) reject("an object in braces");
  return *this;
}

void JsonValue::allow_keys(std::span<const std::string_view> keys) const {
  std::bitset<64> seen;
  for (const JsonValue member : object()) {
    const std::size_t index = std::ranges::find(keys, member.key()) - keys.begin();
    if (index == keys.size()) {
      fail(fmt::format("has the unknown key {}; {}", quote(member.key()), suggest(member.key(), keys)));
    }
    if (seen.test(index)) member.fail("is given twice");
    seen.set(index);
  }
}

std::optional<JsonValue> JsonValue::find(std::string_view key) const {
  for (const JsonValue member : object()) {
    if (member.key() == key) return member;
  }
  return std::nullopt;
}

JsonValue JsonValue::at(std::string_view key) const {
  if (const auto member = find(key)) return *member;
  fail(fmt::format("needs the key {}", quote(key)));
}

std::size_t JsonValue::size() const {
  std::size_t count = 0;
  for (Iterator item = begin(); item != end(); ++item) ++count;
  return count;
}

}  // namespace topple
