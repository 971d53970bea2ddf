#include "app/editor/palette.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/editor/bounds.h"
#include "app/editor/ramp.h"
#include "app/files/user_folders.h"
#include "app/workshop/presets.h"
#include "engine/error.h"
#include "engine/io/files.h"
#include "engine/io/suggestion.h"
#include "engine/scene/file/scene_file.h"
#include "engine/scene/generators/dominoes.h"
#include "engine/scene/generators/plank_tower.h"

namespace topple::app {
namespace {

PaletteItem item(std::string name, std::string section, Document contents) {
  return {std::move(name), std::move(section), std::make_shared<const Document>(std::move(contents))};
}

Body body_of(const Material& material, Colour colour, Motion motion = Motion::dynamic) {
  Body body{.motion = motion};
  make_of(body, material);
  body.colour = colour;
  return body;
}

/// A steel bob on a weightless rod of a metre, drawn aside by 20 degrees.
Document pendulum() {
  const Position pivot{0, 1.5, 0};
  const SinCos angle = sin_cos(radians(20));
  Body bob = body_of(materials::steel, 0xE2574C);
  bob.name = "Bob";
  bob.start.position = pivot + Position{angle.sin, -angle.cos, 0};
  return Scene{.shapes = {SphereShape{0.06F}},
               .bodies = {bob},
               .joints = {{.type = JointType::distance, .anchor = bob.start.position, .anchor_b = pivot}}};
}

/// A wedge between two rails, for marbles.
CompoundShape chute(Vec3 size) {
  CompoundShape shape{{{wedge(size), {}}}};
  const float rail = size.z / 8;
  for (const float side : {-1.0F, 1.0F}) {
    HullShape wall = wedge({size.x, size.y, rail});
    for (const Vec3 point : std::vector(wall.points)) wall.points.push_back(point + Vec3{0, 2 * rail, 0});
    shape.parts.push_back({wall, {{0, 0, side * (size.z + rail) / 2}, {}}});
  }
  return shape;
}

/// Leaves out the points that are nearer than `spacing` to the last one kept, and with them the shake of a hand.
std::vector<Position> thinned(std::span<const Position> points, double spacing) {
  std::vector<Position> kept;
  for (const Position point : points) {
    if (kept.empty() || length(narrow(point - kept.back())) >= spacing) kept.push_back(point);
  }
  if (kept.size() > 1) kept.back() = points.back();
  return kept;
}

/// Cuts each corner, and keeps the ends (Chaikin, 1974).
std::vector<Position> rounded(std::span<const Position> points) {
  std::vector<Position> cut{points.front()};
  for (std::size_t i = 1; i < points.size(); ++i) {
    for (const double share : {0.25, 0.75}) cut.push_back(points[i - 1] + (points[i] - points[i - 1]) * share);
  }
  cut.push_back(points.back());
  return cut;
}

}  // namespace

std::vector<PaletteItem> palette_items(float size) {
  using namespace materials;
  const auto shape = [](std::string name, const Shape& solid, Colour colour) {
    return item(std::move(name), "Shapes", document_of(solid, body_of(wood, colour)));
  };
  const auto ramp = [](std::string name, const Shape& solid) {
    return item(std::move(name), "Ramps", document_of(solid, body_of(wood, 0xF2B84B, Motion::fixed)));
  };
  const Body glass{.density = 2500, .surface = {0.3F, 0.4F, 2e-5F}, .colour = 0x3FAEC2, .finish = Finish::glass};
  std::vector items{shape("Block", BoxShape{splat(size)}, 0xE2574C),
                    shape("Ball", SphereShape{size / 2}, 0x3F8FD2),
                    shape("Cylinder", CylinderShape{size / 2, size}, 0x35A79C),
                    shape("Capsule", CapsuleShape{0.4F * size, size}, 0x9A66C4),
                    shape("Slab", BoxShape{Vec3{4, 0.25F, 2} * size}, 0xD9A866),
                    item("Domino", "Toys", document_of(BoxShape{toy_domino}, body_of(wood, 0xEDE6D6))),
                    item("Plank", "Toys", document_of(BoxShape{toy_plank}, body_of(wood, wood.colour))),
                    item("Brick", "Toys", document_of(BoxShape{{0.215F, 0.065F, 0.1025F}}, body_of(stone, 0xAD4E38))),
                    item("Marble", "Toys", document_of(SphereShape{0.008F}, glass)),
                    item("Pendulum", "Toys", pendulum()),
                    ramp("Ramp", wedge(Vec3{4, 1.5F, 2} * size)),
                    ramp("Long ramp", wedge(Vec3{8, 1.5F, 2} * size)),
                    ramp("Chute", chute(Vec3{8, 2, 1.5F} * size))};
  for (std::size_t type = 0; type < generator_kinds().size(); ++type) {
    Generator generator = make_generator(static_cast<GeneratorType>(type));
    // Enough to bring down the plank tower beside it in the palette.
    if (generator.type == GeneratorType::dominoes) generator.set("giants", 9);
    items.push_back(item(std::string(kind_of(generator.type).label), "Generators", document_of(generator)));
  }
  return items;
}

std::vector<PaletteItem> land_items(float width) {
  std::vector<PaletteItem> items;
  for (const auto& [label, pipeline, colour] : mesh_presets(width)) {
    const Body body{.name = pipeline->name, .motion = Motion::fixed, .colour = colour};
    items.emplace_back(item(label, "Meshes", document_of(MeshShape{.pipeline = pipeline}, body))).page = land_page;
  }
  return items;
}

Generator dominoes_along(std::span<const Position> stroke) {
  Generator generator = make_generator(GeneratorType::dominoes);
  std::vector<Position> path = thinned(stroke, 4 * generator.get("spacing"));
  if (path.size() < 2) throw InputError("that path is too short for dominoes; draw a longer one");
  path = rounded(rounded(path));
  generator.like.start.position = path.front();
  for (const Position point : path) generator.path.push_back(point - path.front());
  return generator.set("count", count_pieces(generator));
}

std::filesystem::path saved_groups_folder() { return data_folder() / "groups"; }

void save_group(const std::filesystem::path& folder, const std::string& name, const Document& contents) {
  const auto is_unfit = [](unsigned char letter) { return letter < ' ' || letter == '/'; };
  if (name.empty() || name.front() == '.' || std::ranges::any_of(name, is_unfit)) {
    throw InputError(
        fmt::format("a group cannot be saved as {}: give a name with no / in it and no dot first", quote(name)));
  }
  if (holds_nothing(contents)) throw InputError("select something to save as a group");
  const std::filesystem::path path = folder / (name + ".topple");
  if (std::filesystem::exists(path)) throw InputError(fmt::format("there is a saved group {} already", quote(name)));
  std::filesystem::create_directories(folder);
  write_project_file(path, contents);
}

std::vector<PaletteItem> saved_groups(const std::filesystem::path& folder, std::vector<std::string>& problems) {
  std::vector<PaletteItem> items;
  std::error_code missing;
  for (const std::filesystem::path& path : std::filesystem::directory_iterator(folder, missing)) {
    if (!has_extension(path, ".topple")) continue;
    try {
      items.push_back(item(path.stem().string(), "Saved groups", read_project_file(path).document));
    } catch (const InputError& error) {
      problems.emplace_back(error.what());
    }
  }
  std::ranges::sort(items, {}, &PaletteItem::name);
  return items;
}

}  // namespace topple::app
