#include "engine/scene/generators/generator.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/error.h"
#include "engine/scene/carry.h"

namespace topple {
namespace {

std::size_t index_of(GeneratorType type, std::string_view key) {
  const std::span<const Parameter> parameters = kind_of(type).parameters;
  return std::ranges::find(parameters, key, &Parameter::key) - parameters.begin();
}

void check_value(const Parameter& parameter, double value) {
  const bool must_be_whole = parameter.kind != ParameterKind::length;
  if (value >= parameter.low && value <= parameter.high && (!must_be_whole || value == std::floor(value))) return;
  throw InputError(fmt::format("{} must be {}from {} to {}, but is {}", parameter.key,
                               must_be_whole ? "a whole number " : "", parameter.low, parameter.high, value));
}

}  // namespace

double Generator::get(std::string_view key) const { return values.at(index_of(type, key)); }

Generator& Generator::set(std::string_view key, double value) {
  values.at(index_of(type, key)) = value;
  return *this;
}

Generator make_generator(GeneratorType type) {
  Generator generator{.type = type};
  make_of(generator.like, *kind_of(type).material);
  generator.like.colour.reset();
  for (const Parameter& parameter : kind_of(type).parameters) generator.values.push_back(parameter.usual);
  return generator;
}

int count_pieces(const Generator& generator) {
  const GeneratorKind& kind = kind_of(generator.type);
  for (std::size_t i = 0; i < kind.parameters.size(); ++i) check_value(kind.parameters[i], generator.values.at(i));
  const double count = kind.count(generator);
  if (count >= 1 && count <= most_pieces) return static_cast<int>(count);
  throw InputError(
      fmt::format("a generator makes from 1 to {} pieces, but this would make {:.0f}", most_pieces, count));
}

Scene generate(const Generator& generator) {
  const GeneratorKind& kind = kind_of(generator.type);
  Scene scene;
  scene.bodies.reserve(count_pieces(generator));
  const Move move{.to = generator.like.start.position, .turn = generator.like.start.rotation};
  Body like = generator.like;
  like.name.clear();
  SceneBuilder builder(scene);
  for (const LaidPiece& piece : kind.lay_out(generator)) {
    const BodyState place = move.carry(BodyState{piece.position, piece.rotation});
    Body& body = builder.add(piece.shape, place.position, like);
    body.start.rotation = place.rotation;
    body.colour = like.colour.value_or(paint(kind.palette, piece.along, builder.last_id()));
  }
  if (kind.join == nullptr) return scene;
  for (const Joint& joint : kind.join(generator)) scene.joints.push_back(carried(joint, move, move));
  return scene;
}

}  // namespace topple
