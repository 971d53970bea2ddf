// The small values that every part of a scene file is made of.
#pragma once

#include <array>
#include <cmath>
#include <span>
#include <string>
#include <string_view>

#include "engine/error.h"
#include "engine/scene/file/format.h"

namespace topple::scene_format {

/// Runs `work`, and turns any InputError that it throws into a complaint about `json` that starts with `lead`.
template <class Work>
auto blaming_value(JsonValue json, std::string_view lead, Work work) {
  try {
    return work();
  } catch (const InputError& error) {
    json.fail(std::string(lead) + error.what());
  }
}

inline std::string read_name(JsonValue json) {
  if (json.text().size() > most_name_bytes)
    json.fail("is longer than the limit of " + std::to_string(most_name_bytes) + " bytes");
  return std::string(json.text());
}

/// A parameter of a generator or a setting of a mesh step, each of which is held as a number.
template <class Kind>
double read_parameter(JsonValue json, Kind kind, NumberRange range, std::span<const std::string_view> words) {
  if (kind == Kind::toggle) return json.boolean() ? 1 : 0;
  if (kind == Kind::choice) return static_cast<double>(json.choice(words));
  if (kind == Kind::count) return json.integer(static_cast<int>(range.low), static_cast<int>(range.high));
  return json.number(range);
}

template <std::size_t Count>
std::array<double, Count> read_numbers(JsonValue json, NumberRange range) {
  std::array<double, Count> numbers{};
  auto next = numbers.begin();
  for (const JsonValue item : json.list(Count, Count)) *next++ = item.number(range);
  return numbers;
}

inline float read_float(JsonValue json, NumberRange range) { return static_cast<float>(json.number(range)); }

inline Position read_position(JsonValue json, NumberRange range = ranges::position) {
  const auto [x, y, z] = read_numbers<3>(json, range);
  return {x, y, z};
}

inline Vec3 read_vector(JsonValue json, NumberRange range = ranges::component) {
  return narrow(read_position(json, range));
}

/// Scaled to unit length, unless it has that already to within rounding: a saved scene must keep its bits.
template <std::size_t Count>
std::array<float, Count> read_unit(JsonValue json) {
  const auto numbers = read_numbers<Count>(json, ranges::component);
  double squared = 0;
  for (const double number : numbers) squared += number * number;
  if (squared < 1e-24) json.fail("must not be all zeros");
  const double size = std::abs(squared - 1) < 1e-6 ? 1 : std::sqrt(squared);
  std::array<float, Count> unit{};
  for (std::size_t i = 0; i < Count; ++i) unit[i] = static_cast<float>(numbers[i] / size);
  return unit;
}

inline Quat read_rotation(JsonValue json) {
  const auto [x, y, z, w] = read_unit<4>(json);
  return {{x, y, z}, w};
}

/// Leaves `value`, a float or an optional one, as it is if the object lacks the key.
template <class Float>
void read_if_given(JsonValue object, std::string_view key, NumberRange range, Float& value) {
  if (const auto member = object.find(key)) value = read_float(*member, range);
}

}  // namespace topple::scene_format
