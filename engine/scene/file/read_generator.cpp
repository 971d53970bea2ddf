#include <algorithm>

#include "engine/scene/file/read_parts.h"
#include "engine/scene/file/read_values.h"

namespace topple::scene_format {
namespace {

GeneratorType read_type(JsonValue json) {
  std::vector<std::string_view> names;
  for (const GeneratorKind& kind : generator_kinds()) names.push_back(kind.name);
  return static_cast<GeneratorType>(json.choice(names));
}

void allow_generator_keys(JsonValue json, GeneratorType type) {
  std::vector<std::string_view> keys = joined(property_keys, {"type"});
  for (const Parameter& parameter : kind_of(type).parameters) keys.push_back(parameter.key);
  if (type == GeneratorType::dominoes) keys.emplace_back("path");
  if (kind_of(type).join == nullptr) keys.emplace_back("omit");
  json.allow_keys(keys);
}

}  // namespace

Generator read_generator(JsonValue json) {
  Generator generator = make_generator(read_type(json.at("type")));
  allow_generator_keys(json, generator.type);
  read_properties(json, generator.like);
  if (!json.find("colour")) generator.like.colour.reset();
  generator.group = read_group(json);
  for (const Parameter& parameter : kind_of(generator.type).parameters) {
    if (const auto value = json.find(parameter.key)) {
      generator.set(parameter.key,
                    read_parameter(*value, parameter.kind, {parameter.low, parameter.high}, parameter.words));
    }
  }
  if (const auto path = json.find("path")) {
    for (const JsonValue point : path->list(2, most_path_points))
      generator.path.push_back(read_position(point, ranges::component));
  }
  const int pieces = blaming_value(json, "cannot be built: ", [&] { return count_pieces(generator); });
  if (const auto omit = json.find("omit")) {
    for (const JsonValue piece : omit->list(0, most_pieces)) generator.omitted.push_back(piece.integer(0, pieces - 1));
    std::ranges::sort(generator.omitted);
  }
  return generator;
}

}  // namespace topple::scene_format
