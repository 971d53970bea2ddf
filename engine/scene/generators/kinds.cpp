// The table of generators: what each kind asks for, and what it lays out.
#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "engine/scene/generators/dominoes.h"
#include "engine/scene/generators/generator.h"
#include "engine/scene/generators/plank_tower.h"
#include "engine/scene/generators/random.h"
#include "engine/scene/generators/stacks.h"

namespace topple {
namespace {

constexpr Parameter count(std::string_view key, std::string_view label, int usual, int low = 1,
                          int high = most_pieces) {
  return {key, label, ParameterKind::count, 1.0 * usual, 1.0 * low, 1.0 * high, {}};
}

constexpr Parameter metres(std::string_view key, std::string_view label, double usual, double low = 1e-4) {
  return {key, label, ParameterKind::length, usual, low, 1000, {}};
}

constexpr Parameter toggle(std::string_view key, std::string_view label) {
  return {key, label, ParameterKind::toggle, 0, 0, 1, {}};
}

constexpr Parameter choice(std::string_view key, std::string_view label, std::span<const std::string_view> words) {
  return {key, label, ParameterKind::choice, 0, 0, static_cast<double>(words.size() - 1), words};
}

int whole(const Generator& generator, std::string_view key) { return static_cast<int>(generator.get(key)); }

Vec3 block_of(const Generator& generator) {
  return narrow({generator.get("length"), generator.get("height"), generator.get("width")});
}

constexpr auto piece_shapes = std::to_array<std::string_view>({"box", "sphere", "cylinder", "capsule"});

/// Each fits a cube of side `size`.
Shape piece_shape(const Generator& generator) {
  const auto size = static_cast<float>(generator.get("size"));
  const std::array<Shape, piece_shapes.size()> shapes{BoxShape{splat(size)}, SphereShape{size / 2},
                                                      CylinderShape{size / 2, size}, CapsuleShape{size / 4, size / 2}};
  return shapes[whole(generator, "shape")];
}

constexpr std::array wall_parameters{count("columns", "Columns", 10),         count("rows", "Rows", 12),
                                     metres("length", "Brick length", 0.215), metres("height", "Brick height", 0.065),
                                     metres("width", "Brick width", 0.1025),  metres("gap", "Gap", 0.004, 0)};

double count_wall(const Generator& g) { return g.get("columns") * g.get("rows") + std::floor(g.get("rows") / 2); }

Layout lay_wall(const Generator& g) {
  // A wider gap would leave nothing of the half bricks.
  return wall(whole(g, "columns"), whole(g, "rows"), block_of(g), std::min(g.get("gap"), g.get("length") / 2));
}

constexpr std::array pyramid_parameters{count("levels", "Levels", 8), metres("size", "Block size", 0.1),
                                        toggle("flat", "One block deep")};

double count_pyramid(const Generator& g) {
  const double levels = g.get("levels");
  return levels * (levels + 1) * (g.get("flat") > 0 ? 3 : 2 * levels + 1) / 6;
}

Layout lay_pyramid(const Generator& g) {
  return (g.get("flat") > 0 ? flat_pyramid : square_pyramid)(whole(g, "levels"),
                                                             splat(static_cast<float>(g.get("size"))));
}

constexpr std::array round_tower_parameters{
    count("per_ring", "Blocks in a ring", 12, 6), count("levels", "Levels", 20),
    metres("length", "Block length", 0.12),       metres("height", "Block height", 0.04),
    metres("width", "Block width", 0.05),         metres("gap", "Gap", 0.005, 0)};

double count_round_tower(const Generator& g) { return g.get("per_ring") * g.get("levels"); }

Layout lay_round_tower(const Generator& g) {
  // The gap is that between the blocks' inner corners.
  const SinCos half = sin_cos(std::numbers::pi / g.get("per_ring"));
  const double radius = ((g.get("length") + g.get("gap")) * half.cos / half.sin + g.get("width")) / 2;
  return round_tower(whole(g, "per_ring"), whole(g, "levels"), radius, block_of(g));
}

constexpr std::array square_tower_parameters{count("planks", "Planks", 60, 2), metres("length", "Plank length", 0.12),
                                             metres("height", "Plank height", 0.024),
                                             metres("width", "Plank thickness", 0.008)};

double count_square_tower(const Generator& g) { return 2 * std::floor(g.get("planks") / 2); }
Layout lay_square_tower(const Generator& g) { return plank_tower(whole(g, "planks"), block_of(g)); }

constexpr std::array arch_parameters{count("stones", "Stones", 11, 3, 201), metres("span", "Span", 0.8, 0.01),
                                     metres("thickness", "Thickness", 0.2, 0.002),
                                     metres("depth", "Depth", 0.2, 0.002)};

double count_arch(const Generator& g) { return g.get("stones"); }

Layout lay_arch(const Generator& g) {
  return arch(whole(g, "stones"), g.get("span"), g.get("thickness"), static_cast<float>(g.get("depth")));
}

constexpr std::array grid_parameters{count("columns", "Columns", 5), count("rows", "Rows", 5),
                                     count("layers", "Layers", 5),   choice("shape", "Shape", piece_shapes),
                                     metres("size", "Size", 0.1),    metres("gap", "Gap", 0.01, 0)};

double count_grid(const Generator& g) { return g.get("columns") * g.get("rows") * g.get("layers"); }

Layout lay_grid(const Generator& g) {
  const int columns = whole(g, "columns");
  const int rows = whole(g, "rows");
  const int layers = whole(g, "layers");
  const double size = g.get("size");
  const double pitch = size + g.get("gap");
  const Shape shape = piece_shape(g);
  Layout layout;
  for (int i = 0; i < columns * rows * layers; ++i) {
    const int layer = i / (columns * rows);
    const Position place{centred(i % columns, columns) * pitch, (layer + 0.5) * size,
                         centred(i / columns % rows, rows) * pitch};
    layout.push_back({shape, place, {}, share_of(layer, layers)});
  }
  return layout;
}

constexpr std::array pile_parameters{count("count", "Count", 200), choice("shape", "Shape", piece_shapes),
                                     metres("size", "Size", 0.1), count("seed", "Seed", 1, 1, 1000)};

double count_pile(const Generator& g) { return g.get("count"); }

/// A loose cloud, about twice as high as it is wide, that falls into a heap.
Layout lay_pile(const Generator& g) {
  const int pieces = whole(g, "count");
  int side = 1;
  while (2 * side * side * side < pieces) ++side;
  const double size = g.get("size");
  const double pitch = 1.95 * size;  // a cube's diagonal, and room to be jittered
  const Shape shape = piece_shape(g);
  SceneRandom random;
  for (int i = 1; i < whole(g, "seed"); ++i) random.next();
  Layout layout;
  for (int i = 0; i < pieces; ++i) {
    const int layer = i / (side * side);
    const Position cell{centred(i % side, side), layer + 0.5, centred(i / side % side, side)};
    const Position jitter{random.next(), 0, random.next()};
    layout.push_back({shape, cell * pitch + jitter * (0.1 * size), random.rotation(), share_of(i, pieces)});
  }
  return layout;
}

constexpr auto chain_ends = std::to_array<std::string_view>({"one", "both", "none"});
constexpr std::array chain_parameters{count("links", "Links", 16, 1, 10'000), metres("length", "Link length", 0.06),
                                      metres("radius", "Link radius", 0.012), metres("height", "Height", 1.1, 0),
                                      choice("fixed_ends", "Fixed ends", chain_ends)};

double count_chain(const Generator& g) { return g.get("links"); }
double link_radius(const Generator& g) { return std::min(g.get("radius"), 0.4 * g.get("length")); }

/// `links` counts from the chain's first end.
Position along_chain(const Generator& g, double links) {
  return {(links - g.get("links") / 2) * g.get("length"), std::max(g.get("height"), link_radius(g)), 0};
}

Layout lay_chain(const Generator& g) {
  const double radius = link_radius(g);
  // Links that met tip to tip would overlap wherever the chain bends.
  const CapsuleShape link{static_cast<float>(radius), static_cast<float>(g.get("length") - 2.25 * radius)};
  const int links = whole(g, "links");
  Layout layout;
  for (int i = 0; i < links; ++i) {
    layout.push_back({link, along_chain(g, i + 0.5), turn_about({0, 0, 1}, radians(90)), share_of(i, links)});
  }
  return layout;
}

std::vector<Joint> join_chain(const Generator& g) {
  const int links = whole(g, "links");
  const std::string_view ends = chain_ends[whole(g, "fixed_ends")];
  std::vector<Joint> joints;
  if (ends != "none") joints.push_back({.a = 0, .anchor = along_chain(g, 0)});
  for (int i = 1; i < links; ++i) joints.push_back({.a = i, .b = i - 1, .anchor = along_chain(g, i)});
  if (ends == "both") joints.push_back({.a = links - 1, .anchor = along_chain(g, links)});
  return joints;
}

constexpr auto domino_courses = std::to_array<std::string_view>({"spiral", "line"});
constexpr std::array domino_parameters{count("count", "Count", 200),
                                       metres("spacing", "Spacing", 0.028, 0.001),
                                       choice("course", "Course", domino_courses),
                                       toggle("fit", "Scale the path to the count"),
                                       toggle("tipped", "Tip the first"),
                                       count("giants", "End in giants", 0, 0, 20),
                                       metres("length", "Thickness", 0.008),
                                       metres("height", "Height", 0.048),
                                       metres("width", "Width", 0.024)};

double length_of(std::span<const Position> path) {
  double total = 0;
  for (std::size_t i = 1; i < path.size(); ++i) total += length(narrow(path[i] - path[i - 1]));
  return total;
}

double count_dominoes(const Generator& g) {
  if (g.path.empty()) return g.get("count");
  const double room = std::ceil(length_of(g.path) / g.get("spacing"));
  return g.get("fit") > 0 && room > 0 ? g.get("count") : room;
}

/// A spiral runs outward and then straight on, so that there is room for something at its end.
std::vector<Position> spiral_course(const Generator& g, double wanted) {
  const double growth = std::max(2.5 * g.get("width"), g.get("spacing"));
  const double lead_out = std::min(wanted / 5, 48 * g.get("spacing"));
  std::vector<Position> path = spiral_path(std::max(6 * g.get("spacing"), 2 * growth), growth, wanted - lead_out);
  path.push_back(path.back() + widen(normalise(narrow(path.back() - path[path.size() - 2]))) * lead_out);
  return path;
}

std::vector<Position> course_of(const Generator& g) {
  const double wanted = (g.get("count") - 0.5) * g.get("spacing");
  if (g.path.empty()) {
    if (domino_courses[whole(g, "course")] == "spiral") return spiral_course(g, wanted);
    return {{-wanted / 2, 0, 0}, {wanted / 2, 0, 0}};
  }
  std::vector<Position> path = g.path;
  if (g.get("fit") == 0) return path;
  // The end stays put, since that is where the run meets whatever it is to knock down.
  const Position end = path.back();
  const double scale = wanted / length_of(path);
  for (Position& point : path) point = end + (point - end) * scale;
  return path;
}

Layout lay_dominoes(const Generator& g) {
  Layout layout = domino_path(course_of(g), g.get("spacing"), block_of(g));
  layout.resize(std::min(layout.size(), static_cast<std::size_t>(count_dominoes(g))));
  grow_last(layout, whole(g, "giants"), g.get("spacing"));
  if (g.get("tipped") > 0) tip_over(layout.front());
  return layout;
}

using namespace materials;
using namespace palettes;

constexpr auto kinds = std::to_array<GeneratorKind>({
    {"wall", "Wall", wall_parameters, &stone, brick, count_wall, lay_wall},
    {"pyramid", "Pyramid", pyramid_parameters, &stone, sandstone, count_pyramid, lay_pyramid},
    {"round_tower", "Round tower", round_tower_parameters, &stone, lagoon, count_round_tower, lay_round_tower},
    {"square_tower", "Plank tower", square_tower_parameters, &wood, sunset, count_square_tower, lay_square_tower},
    {"arch", "Arch", arch_parameters, &stone, sandstone, count_arch, lay_arch},
    {"grid", "Grid", grid_parameters, &wood, lagoon, count_grid, lay_grid},
    {"pile", "Pile", pile_parameters, &wood, berry, count_pile, lay_pile},
    {"chain", "Chain", chain_parameters, &steel, slate, count_chain, lay_chain, join_chain},
    {"dominoes", "Dominoes", domino_parameters, &wood, sunset, count_dominoes, lay_dominoes},
});

}  // namespace

std::span<const GeneratorKind> generator_kinds() { return kinds; }

}  // namespace topple
