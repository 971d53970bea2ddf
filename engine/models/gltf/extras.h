// What a scene has and glTF has no word for. It goes under `extras.topple`, which other programs pass over.
#pragma once

#include "engine/io/json_reader.h"
#include "engine/io/json_writer.h"
#include "engine/scene/scene.h"

namespace topple::models {

/// Each adds the key `extras` where there is something to say.
void add_extras(JsonObject& root, const Settings& settings);
void add_extras(JsonObject& node, const Body& body);
void add_extras(JsonObject& node, const Joint& joint);

/// Returns whether the file came from Topple.
bool read_extras(JsonValue root, Settings& settings);
void read_extras(JsonValue node, Body& body);
void read_extras(JsonValue node, Joint& joint);

/// In glTF each static collider stands alone; this marks a node whose colliders and joints are one static body's.
bool is_static_body(JsonValue node);

}  // namespace topple::models
