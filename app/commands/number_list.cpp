#include "app/commands/number_list.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/error.h"
#include "engine/io/number.h"
#include "engine/io/suggestion.h"
#include "engine/scene/file/format.h"

namespace topple {
namespace {

constexpr NumberRange place = scene_format::ranges::position;

void require_form(std::string_view text, std::string_view form) {
  if (std::ranges::count(text, ',') != std::ranges::count(form, ','))
    throw InputError(fmt::format("{} is not {}", quote(text), form));
}

}  // namespace

std::vector<double> parse_parts(std::string_view text, std::initializer_list<ListPart> parts) {
  const std::string whole = quote(text);
  std::vector<double> numbers;
  for (const auto& [name, range, usual] : parts) {
    std::string_view word = text.substr(0, text.find(','));
    text.remove_prefix(std::min(word.size() + 1, text.size()));
    word.remove_prefix(std::min(word.find_first_not_of(" +"), word.size()));
    const std::optional<double> number = word.empty() ? usual : number_in(word, range.low, range.high);
    if (!number)
      throw InputError(fmt::format("in {}, {} must be a number from {} to {}", whole, name, range.low, range.high));
    numbers.push_back(*number);
  }
  if (!text.empty()) throw InputError(fmt::format("{} has more than {} numbers", whole, parts.size()));
  return numbers;
}

Vec3 parse_place(std::string_view text) {
  require_form(text, "X,Y,Z");
  const std::vector<double> numbers = parse_parts(text, {{"X", place}, {"Y", place}, {"Z", place}});
  return narrow({numbers[0], numbers[1], numbers[2]});
}

Ray parse_ray(std::string_view text) {
  require_form(text, "X,Y,Z,DX,DY,DZ");
  const std::vector<double> numbers =
      parse_parts(text, {{"X", place}, {"Y", place}, {"Z", place}, {"DX", place}, {"DY", place}, {"DZ", place}});
  const Position direction{numbers[3], numbers[4], numbers[5]};
  if (length_squared(direction) == 0) throw InputError("the direction must not be all zeros");
  return {narrow({numbers[0], numbers[1], numbers[2]}), narrow(direction / std::sqrt(length_squared(direction)))};
}

}  // namespace topple
