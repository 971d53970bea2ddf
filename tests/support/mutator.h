// Damages files in the ways that break readers, the same way for the same seed.
#pragma once

#include <array>
#include <random>
#include <string>

#include "engine/error.h"
#include "tests/support/json_edit.h"

namespace topple {

class Mutator {
 public:
  explicit Mutator(unsigned seed) : random_(seed) {}

  std::size_t below(std::size_t count) { return random_() % count; }

  /// One to three changes. Most of those to JSON leave it JSON.
  std::string damaged(std::string file) {
    for (std::size_t left = 1 + below(3) * below(2); left > 0 && !file.empty(); --left) {
      const bool keeps_structure = file.front() == '{' && below(8) > 0;
      try {
        file = keeps_structure ? with_value_changed(file) : with_bytes_changed(file);
      } catch (const InputError&) {
        break;  // it is no longer JSON
      }
    }
    return file;
  }

 private:
  template <class Items>
  const auto& any_of(const Items& items) {
    return items[below(items.size())];
  }

  /// The ends of the usual ranges. Large ones are not whole, so that no count becomes a long but honest job.
  std::string_view any_number() {
    static constexpr auto numbers = std::to_array<std::string_view>(
        {"0",     "-0.0",   "1",       "-1",    "2",      "3",          "7",          "40",         "0.5",
         "0.001", "0.0001", "0.00001", "1e-6",  "1e-9",   "1e-12",      "1e-30",      "1e-45",      "89",
         "180",   "-180",   "99.5",    "999.5", "-999.5", "999999.5",   "-999999.5",  "9999999.5",  "1e9",
         "1e12",  "1e15",   "1e18",    "1e30",  "1e300",  "2147483647", "2147483648", "4294967295", "-2147483649"});
    return any_of(numbers);
  }

  std::string with_value_changed(const std::string& file) {
    static constexpr auto strangers = std::to_array<std::string_view>(
        {"null", "true", "false", "[]", "{}", "[[]]", "[0,0,0]", R"("")", R"("%s%n##=\u0000\n")", R"("../..")"});
    const EditableJson json(file);
    const JsonPlace& place = any_of(json.places());
    const std::size_t way = below(10);
    if (way == 0) return json.without(place);
    if (way == 1) return json.repeated(place);
    if (way == 2) return json.replaced(place, below(2) == 0 ? any_of(strangers) : any_of(json.places()).text);
    if (place.value.kind() == JsonKind::number) return json.replaced(place, any_number());
    // What another place has under the same key is likely to be accepted.
    std::vector<std::string_view> alike;
    for (const JsonPlace& other : json.places()) {
      if (other.value.key() == place.value.key() && other.value.kind() == place.value.kind())
        alike.emplace_back(other.text);
    }
    return json.replaced(place, any_of(alike));
  }

  std::string with_bytes_changed(std::string file) {
    static constexpr auto words = std::to_array<std::uint32_t>(
        {0, 1, 0xFF, 0xFFFF, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF, 0x7F800000, 0x7FC00000, 0x7F7FFFFF, 0x49742400});
    const std::size_t at = below(file.size());
    const std::size_t length = 1 + below(24);
    switch (below(8)) {
      case 0:
        return file.substr(0, at);
      case 1:
        return file.erase(at, length);
      case 2:
        return file.insert(at, file.substr(below(file.size()), length));
      case 3:
        return file.replace(at, 4, reinterpret_cast<const char*>(&any_of(words)), 4);
      case 4:
        file[at] = static_cast<char>(below(256));
        return file;
      default:
        return with_number_changed(std::move(file), at);
    }
  }

  std::string with_number_changed(std::string file, std::size_t from) {
    const std::size_t start = file.find_first_of("0123456789", from);
    if (start == std::string::npos) return file.replace(from, 1, 1, static_cast<char>(file[from] ^ (1U << below(8))));
    return file.replace(start, file.find_first_not_of("0123456789.", start) - start, any_number());
  }

  std::mt19937 random_;
};

}  // namespace topple
