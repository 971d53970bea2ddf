#include "engine/scene/library.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "engine/error.h"
#include "engine/io/suggestion.h"
#include "engine/scene/built_in/benchmarks.h"
#include "engine/scene/built_in/electromagnetism.h"
#include "engine/scene/built_in/floods.h"
#include "engine/scene/built_in/showcase.h"
#include "engine/scene/built_in/terrains.h"
#include "engine/scene/built_in/valley.h"

namespace topple {
namespace {

template <Scene (*Make)()>
Scene one_size(int /*size*/) {
  return Make();
}

Scene empty() { return {}; }

constexpr auto scenes = std::to_array<BuiltInScene>({
    {"sandbox", "A tower, a pyramid and a wall to knock down", {}, one_size<built_in::sandbox>},
    {"empty", "Bare ground to build on", {}, one_size<empty>},
    {"valley",
     "A flood, a whirlwind, towers and a bridge among hills",
     {"particles across", 14, 2, 120},
     built_in::valley},
    {"plank-tower", "A spire of toy planks", {"planks", 10'000, 2, 200'000}, built_in::standing_plank_tower},
    {"plank-tower-hit", "A ball hits the spire", {"planks", 10'000, 2, 200'000}, built_in::struck_plank_tower},
    {"dominoes", "A spiral of falling dominoes", {"dominoes", 20'000, 2, 1'000'000}, built_in::dominoes},
    {"wrecking-ball", "A ball on a chain meets a brick house", {}, one_size<built_in::wrecking_ball>},
    {"glued-wall", "A ball shatters a mortared wall", {"bricks long", 12, 2, 100}, built_in::glued_wall},
    {"arch", "A stone arch with no mortar", {"stones", 15, 5, 101}, built_in::stone_arch},
    {"rope-bridge", "Crates land on a rope bridge", {"planks", 36, 6, 400}, built_in::rope_bridge},
    {"galton", "Balls roll through pegs into a bell curve", {"balls", 400, 1, 500}, built_in::galton_board},
    {"cradle", "Newton's cradle", {"balls", 5, 2, 50}, built_in::cradle},
    {"ramp-race", "A sphere, a cylinder and a hoop race downhill", {}, one_size<built_in::ramp_race>},
    {"terrain", "Every kind of shape falls on hills", {"cells a side", 200, 2, 707}, built_in::terrain},
    {"avalanche", "Snow slides down a mountain onto a village", {"blocks", 4000, 1, 500'000}, built_in::avalanche},
    {"marble-funnel", "Marbles spiral down a funnel into a dish", {"marbles", 180, 1, 300}, built_in::marble_funnel},
    {"aurora",
     "Electrons bounce between the poles, and rain down",
     {"particles", 100'000, 100, 50'000'000},
     built_in::aurora,
     Look::night},
    {"cyclotron", "Ions spiral outward between two dees", {}, one_size<built_in::cyclotron>, Look::night},
    {"velocity-selector",
     "Crossed fields pass one speed through a slit",
     {},
     one_size<built_in::velocity_selector>,
     Look::night},
    {"magnetic-bottle",
     "Two coils trap a plasma",
     {"charges", 5000, 1, 40'000'000},
     built_in::magnetic_bottle,
     Look::night},
    {"whirlwind", "A vortex lifts cardboard boxes", {"boxes", 360, 1, 3600}, built_in::whirlwind},
    {"flooded-town", "A dam bursts above a town of bricks", {"houses", 4, 1, 96}, built_in::flooded_town},
    {"hourglass", "Sand runs through a glass", {"grains across", 28, 6, 200}, built_in::hourglass},
    {"water-wheel", "A stream turns a mill's wheel", {}, one_size<built_in::water_wheel>},
    {"water-column", "Martin and Moyce's dam break", {"particles across", 16, 2, 158}, built_in::water_column},
    {"dam", "A cube of water collapses in a tank", {"particles a side", 24, 1, 200}, built_in::dam},
    {"sand", "A cube of sand collapses in a tank", {"particles a side", 24, 1, 200}, built_in::sand_dam},
    {"pyramid", "A flat pyramid of cubes", {"rows", 20, 1, 2000}, built_in::pyramid},
    {"pyramids", "A field of ten-row pyramids", {"pyramids a side", 14, 1, 260}, built_in::pyramids},
    {"giza", "A square pyramid of cubes", {"levels", 20, 1, 220}, built_in::giza},
    {"tower", "One column of cubes, slightly off line", {"cubes", 50, 1, 10'000}, built_in::tower},
    {"heavy", "Two cubes under a much heavier one", {"mass ratio", 1000, 1, 1'000'000}, built_in::heavy},
    {"planks", "A slender stack of toy planks", {"levels", 50, 1, 10'000}, built_in::planks},
    {"pile", "Forty layers of boxes fall into a pen", {"boxes a side", 16, 1, 310}, built_in::pile},
    {"mixed", "Boxes, spheres and capsules fall into a pen", {"bodies a side", 16, 1, 310}, built_in::mixed},
    {"rubble", "Rocks, drums and angles fall into a pen", {"bodies a side", 16, 1, 250}, built_in::rubble},
    {"net", "A net of spheres on ball joints", {"spheres a side", 30, 1, 1000}, built_in::net},
    {"field-line",
     "Electrons on one end of a field line",
     {"electrons", 100'000, 1, 50'000'000},
     built_in::field_line,
     Look::night},
    {"dipole-cloud",
     "A cloud of charges drifts round a magnet",
     {"charges", 100'000, 1, 50'000'000},
     built_in::dipole_cloud,
     Look::night},
});

std::string_view name_in(std::string_view source) { return source.substr(0, source.find(':')); }

const BuiltInScene* find_scene(std::string_view source) {
  const auto* found = std::ranges::find(scenes, name_in(source), &BuiltInScene::name);
  return found == scenes.end() ? nullptr : found;
}

int size_in(std::string_view source, const BuiltInScene& scene) {
  if (source == scene.name) return scene.size.usual;
  if (scene.size.meaning.empty()) throw InputError(fmt::format("{}: {} takes no size", quote(source), scene.name));
  const std::string_view digits = source.substr(scene.name.size() + 1);
  int size = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), size);
  if (error != std::errc{} || end != digits.end() || size < scene.size.least || size > scene.size.most) {
    throw InputError(fmt::format("{}: the size ({}) must be a whole number from {} to {}", quote(source),
                                 scene.size.meaning, scene.size.least, scene.size.most));
  }
  return size;
}

}  // namespace

std::span<const BuiltInScene> built_in_scenes() { return scenes; }

bool is_built_in(std::string_view source) { return find_scene(source) != nullptr; }

Look look_of_built_in(std::string_view source) {
  return is_built_in(source) ? find_scene(source)->look : Look::daylight;
}

Scene make_built_in(std::string_view source) {
  if (const BuiltInScene* scene = find_scene(source)) return scene->make(size_in(source, *scene));
  std::array<std::string_view, scenes.size()> names;
  std::ranges::transform(scenes, names.begin(), &BuiltInScene::name);
  throw InputError(
      fmt::format("{} names no file or built-in scene; {}", quote(source), suggest(name_in(source), names)));
}

}  // namespace topple
