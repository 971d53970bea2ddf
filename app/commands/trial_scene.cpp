#include "app/commands/trial_scene.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "app/render/shape_bounds.h"
#include "engine/error.h"
#include "engine/io/number.h"
#include "engine/io/suggestion.h"
#include "engine/scene/generators/random.h"

namespace topple {
namespace {

Document generated(int bodies) {
  constexpr double most_layers = 10;
  const double layers = std::min(std::floor(std::cbrt(bodies)), most_layers);
  const double side = std::floor(std::sqrt(bodies / layers));
  Generator grid = make_generator(GeneratorType::grid);
  return document_of(grid.set("columns", side).set("rows", side).set("layers", layers).set("size", 1).set("gap", 0.1));
}

Document listed(int bodies) {
  Document document = generated(bodies);
  break_generators(document);
  return document;
}

Document grouped(int bodies) {
  Document document = listed(bodies);
  for (std::size_t id = 0; id < document.bodies.size(); ++id) {
    document.bodies[id].name = fmt::format("A block with the number {}", id);
    document.tags[id].group = fmt::format("A group with the number {}", id / 10);
  }
  return document;
}

Document hulls(int bodies) {
  Document document = listed(bodies);
  document.shapes.clear();
  SceneRandom random;
  for (Body& body : document.bodies) {
    HullShape hull;
    for (const Vec3 corner : app::corners_of({splat(-0.45F), splat(0.45F)}))
      hull.points.push_back(corner + narrow({random.next(), random.next(), random.next()}) * 0.05F);
    body.shape = static_cast<int>(document.shapes.size());
    document.shapes.emplace_back(std::move(hull));
  }
  return document;
}

struct Kind {
  std::string_view prefix;
  Document (*make)(int bodies);
};

constexpr auto kinds = std::to_array<Kind>({{"generated:", generated}, {"grouped:", grouped}, {"hulls:", hulls}});

Project make(const Kind& kind, std::string_view count) {
  const std::optional<int> bodies = number_in(count, 1, most_pieces);
  if (!bodies)
    throw InputError(
        fmt::format("{} {} is not a number of bodies from 1 to {}", kind.prefix, quote(count), most_pieces));
  Document document = kind.make(*bodies);
  document.settings.sleep = false;
  return document;
}

}  // namespace

Project open_trial_scene(const TrialOptions& options) {
  const std::string_view name = options.argument.empty() ? std::string_view("50") : options.argument;
  for (const Kind& kind : kinds) {
    if (name.starts_with(kind.prefix)) return make(kind, name.substr(kind.prefix.size()));
  }
  SceneOptions scene = options.scene;
  scene.source = fmt::format("{}{}", name.find_first_not_of("0123456789") == std::string::npos ? "pile:" : "", name);
  scene.sleep = false;
  return open_project(scene);
}

}  // namespace topple
