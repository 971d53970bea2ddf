// The writers that a scene and its recording share.
#pragma once

#include "engine/io/json_writer.h"
#include "engine/scene/change.h"
#include "engine/scene/file/body_names.h"

namespace topple::scene_format {

template <class Items, class Write>
Json list_of(const Items& items, Write write, std::size_t depth = 0) {
  JsonArray list(depth);
  for (const auto& item : items) list.add(write(item));
  return list.done();
}

/// The counterpart of `read_parameter`.
template <class Parameter>
Json write_parameter(const Parameter& parameter, double value) {
  using Kind = decltype(parameter.kind);
  if (parameter.kind == Kind::toggle) return json(value != 0);
  if (parameter.kind == Kind::choice) return json(parameter.words[static_cast<std::size_t>(value)]);
  return parameter.kind == Kind::count ? json(static_cast<int>(value)) : json(value);
}

/// All of a body but its name and shape.
void add_properties(JsonObject& object, const Body& body, const std::string& group);
Json write_settings(const Settings& settings);
Json write_generator(const Generator& generator);
/// `a` and `b` are its ends as they are to be written; `b` is left out for the world.
Json write_joint(const Joint& joint, const Json& a, const Json& b);
/// These leave out a key that would be empty.
void add_particles(JsonObject& object, const ParticleSetup& setup, std::size_t depth);
void add_fields(JsonObject& object, const FieldSetup& setup, std::size_t depth);
inline void add_media(JsonObject& object, const Media& media, std::size_t depth) {
  add_particles(object, media.particles, depth);
  add_fields(object, media.fields, depth);
}
Json write_hand(const Hand& hand);
Json write_film(const Film& film);
/// Takes a tidy document. With a depth above 0, each body has a line of its own.
void add_contents(JsonObject& object, const Document& document, std::size_t depth);
Json write_recording(const Recording& recording);

}  // namespace topple::scene_format
