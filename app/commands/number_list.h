// Arguments that are numbers with commas between. Each function throws InputError.
#pragma once

#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>
#include "engine/io/json_reader.h"
#include "engine/math/bounds.h"

namespace topple {

struct ListPart {
  std::string_view name;
  NumberRange range;
  std::optional<double> usual;  ///< it may then be left out
};

std::vector<double> parse_parts(std::string_view text, std::initializer_list<ListPart> parts);

Vec3 parse_place(std::string_view text);
Ray parse_ray(std::string_view text);

}  // namespace topple
