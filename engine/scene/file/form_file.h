// The file form of anything that describes itself to a Form.
#pragma once

#include <initializer_list>

#include "engine/io/json_reader.h"
#include "engine/io/json_writer.h"
#include "engine/scene/form.h"

namespace topple::scene_format {

/// Overwrites the values that the object gives. A key that is neither described nor among `other_keys` is refused.
void read_form(JsonValue object, const Describe& describe, std::initializer_list<std::string_view> other_keys = {});
void add_form(JsonObject& object, const Describe& describe);

/// `thing` holds the defaults.
template <class Thing>
Thing read_thing(JsonValue json, Thing thing = {}, std::initializer_list<std::string_view> other_keys = {}) {
  read_form(json, [&](Form& form) { describe(form, thing); }, other_keys);
  return thing;
}

/// An empty `type` is left out.
template <class Thing>
Json write_thing(Thing thing, std::string_view type = "", std::size_t depth = 0) {
  JsonObject object(depth);
  if (!type.empty()) object.add("type", type);
  add_form(object, [&](Form& form) { describe(form, thing); });
  return object.done();
}

}  // namespace topple::scene_format
