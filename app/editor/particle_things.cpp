#include "app/editor/particle_things.h"

#include <algorithm>

#include "app/measure/scale.h"
#include "engine/particles/forms.h"
#include "engine/scene/built_in/floods.h"

namespace topple::app {
namespace {

Sketch sketch_of_substance(Substance substance, const char* suffix) {
  const bool water = substance == Substance::water;
  return {.title = std::string(water ? "Water" : "Sand") + suffix, .colour = water ? 0x4DB8F0U : 0xE8C27AU};
}

void add_bounds(Sketch& sketch, Position low, Position high) {
  sketch.anchor = narrow((low + high) * 0.5);
  sketch.add_box({sketch.anchor}, narrow(high - low));
}

Sketch sketch_block(const ParticleBlock& block) {
  Sketch sketch = sketch_of_substance(block.substance, "");
  sketch.badge = sketch.title.substr(0, 1);
  sketch.pointer = normalise(block.velocity, {});
  add_bounds(sketch, block.min, block.max);
  return sketch;
}

Sketch sketch_tap(const Tap& tap) {
  Sketch sketch = sketch_of_substance(tap.substance, " tap");
  sketch.anchor = narrow(tap.position);
  sketch.badge = "T";
  sketch.pointer = normalise(tap.velocity);
  sketch.floats = true;
  sketch.add_cylinder(sketch.anchor - sketch.pointer * tap.radius, sketch.pointer * (2 * tap.radius), tap.radius);
  return sketch;
}

Sketch sketch_drain(const Drain& drain) {
  Sketch sketch{.title = "Drain", .colour = 0xA9B4C2, .badge = "D"};
  add_bounds(sketch, drain.min, drain.max);
  return sketch;
}

std::vector<PaletteItem> palette_of(float size) {
  const float spacing = spacing_for(size);
  std::vector<PaletteItem> items;
  const auto offer = [&](const std::string& name, const Scene& scene) {
    items.push_back({name, "Water and sand", std::make_shared<const Document>(scene)});
  };
  for (const Substance substance : {Substance::water, Substance::sand}) {
    const ParticleBlock block{substance, spacing, {-size, 0, -size}, {size, 2 * size, size}};
    const Tap tap{substance, spacing, {0, 2.5 * size, 0}, {0, -3 * sqrt(size), 0}, 2.4F * spacing};
    offer(sketch_block(block).title, {.media = {.particles = {.blocks = {block}}}});
    offer(sketch_tap(tap).title, {.media = {.particles = {.taps = {tap}}}});
  }
  offer("Drain", {.media = {.particles = {.drains = {{{-size / 2, 0, -size / 2}, {size / 2, size / 4, size / 2}}}}}});
  offer("Pool", built_in::pool(size, spacing));
  return items;
}

void set_spacing(ParticleSetup& setup, float spacing) {
  for (ParticleBlock& block : setup.blocks) block.spacing = spacing;
  for (Tap& tap : setup.taps) tap.spacing = spacing;
}

template <class Source>
std::optional<float> edited_spacing(const std::vector<Source>& before, const std::vector<Source>& after) {
  if (before.size() != after.size()) return std::nullopt;
  const auto edited = std::ranges::mismatch(before, after, {}, &Source::spacing, &Source::spacing).in2;
  return edited == after.end() ? std::nullopt : std::optional(edited->spacing);
}

}  // namespace

ThingFamily particle_things() {
  return {{thing_list<&Media::particles, &ParticleSetup::blocks, sketch_block>(),
           thing_list<&Media::particles, &ParticleSetup::taps, sketch_tap>(),
           thing_list<&Media::particles, &ParticleSetup::drains, sketch_drain>()},
          palette_of};
}

float fluid_size_for(float distance, float running) {
  const float size = clamp(round_up(distance / 30), 1e-3F, 500.0F);
  return running > 0 ? clamp(size, 4 * running, 16 * running) : size;
}

void share_spacing(Change& change, const ParticleSetup& before, float running) {
  if (change.added && running > 0) set_spacing(change.added->media.particles, running);
  if (!change.media) return;
  ParticleSetup& after = change.media->particles;
  for (const auto spacing : {edited_spacing(before.blocks, after.blocks), edited_spacing(before.taps, after.taps)}) {
    if (spacing) set_spacing(after, *spacing);
  }
}

}  // namespace topple::app
