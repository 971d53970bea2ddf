#include "engine/io/blame.h"
#include "engine/particles/forms.h"
#include "engine/particles/lattice.h"
#include "engine/scene/file/form_file.h"
#include "engine/scene/file/read_parts.h"
#include "engine/scene/file/write_parts.h"

namespace topple::scene_format {
namespace {

template <class Thing>
std::vector<Thing> read_things(JsonValue object, std::string_view key, int most) {
  std::vector<Thing> things;
  if (const auto list = object.find(key)) {
    for (const JsonValue item : list->list(0, most)) things.push_back(read_thing<Thing>(item));
  }
  return things;
}

template <class Thing>
void add_things(JsonObject& object, std::string_view key, const std::vector<Thing>& things, std::size_t depth) {
  if (!things.empty()) object.add(key, list_of(things, [](const Thing& thing) { return write_thing(thing); }, depth));
}

}  // namespace

ParticleSetup read_particles(JsonValue object) {
  ParticleSetup setup{read_things<ParticleBlock>(object, "particles", most_blocks),
                      read_things<Tap>(object, "taps", most_taps), read_things<Drain>(object, "drains", most_drains)};
  if (spacing_of(setup) == 0) return setup;
  // What can still be wrong is that the finest spacing is too fine.
  for (const std::string_view key : {"particles", "taps"}) {
    if (!object.find(key)) continue;
    for (const JsonValue item : object.at(key)) {
      const auto spacing = item.find("spacing");
      if (spacing && static_cast<float>(spacing->number({0, huge})) == spacing_of(setup))
        blaming(spacing->place(), [&] { check_limits(setup); });
    }
  }
  blaming(object.at(setup.blocks.empty() ? "taps" : "particles").place(), [&] { check_limits(setup); });
  return setup;
}

void add_particles(JsonObject& object, const ParticleSetup& setup, std::size_t depth) {
  add_things(object, "particles", setup.blocks, depth);
  add_things(object, "taps", setup.taps, depth);
  add_things(object, "drains", setup.drains, depth);
}

Hand read_hand(JsonValue json) {
  json.allow_keys({"pour", "stir"});
  Hand hand;
  if (const auto pour = json.find("pour")) hand.pour = read_thing<Tap>(*pour);
  if (const auto stir = json.find("stir")) hand.stir = read_thing<Stir>(*stir);
  return hand;
}

Json write_hand(const Hand& hand) {
  JsonObject object;
  if (hand.pour) object.add("pour", write_thing(*hand.pour));
  if (hand.stir) object.add("stir", write_thing(*hand.stir));
  return object.done();
}

}  // namespace topple::scene_format
