#include <charconv>

#include "engine/scene/apply.h"
#include "engine/scene/file/meshes_file.h"
#include "engine/scene/file/read_joints.h"
#include "engine/scene/file/read_parts.h"
#include "engine/scene/file/read_values.h"

namespace topple::scene_format {
namespace {

int read_id(JsonValue json) { return json.integer(0, static_cast<int>(most_bodies)); }

template <class Read>
auto read_list(JsonValue object, std::string_view key, Read read) {
  std::vector<decltype(read(object))> items;
  if (const auto list = object.find(key)) {
    for (const JsonValue item : list->list(0, most_commands)) items.push_back(read(item));
  }
  return items;
}

bool read_flag(JsonValue object, std::string_view key) {
  const auto flag = object.find(key);
  return flag && flag->boolean();
}

GeneratorEdit read_generator_edit(JsonValue json) {
  json.allow_keys({"id", "to"});
  const auto generator = json.find("to");
  return {read_id(json.at("id")), generator ? std::optional(read_generator(*generator)) : std::nullopt};
}

BodyEdit read_body_edit(JsonValue json) {
  json.allow_keys(joined(property_keys, {"id", "placed"}));
  BodyEdit edit{.id = read_id(json.at("id")), .group = read_group(json), .placed = read_flag(json, "placed")};
  read_properties(json, edit.body);
  return edit;
}

void read_play(JsonValue json, Change& change) {
  change.release = read_flag(json, "release");
  if (const auto grab = json.find("grab")) {
    grab->allow_keys({"body", "point"});
    change.grab = Grab{read_id(grab->at("body")), read_position(grab->at("point"))};
  }
  if (const auto pull = json.find("pull")) change.pull = read_position(*pull);
  if (const auto hand = json.find("hand")) change.hand = read_hand(*hand);
  if (const auto blast = json.find("blast")) {
    blast->allow_keys({"centre", "radius", "speed"});
    change.blast = Blast{read_position(blast->at("centre")), read_float(blast->at("radius"), ranges::size),
                         read_float(blast->at("speed"), ranges::component)};
  }
}

/// Applies it too. Its joints can be read only once the bodies that it adds are there.
Change read_change(JsonValue json, Document& document, NamedFiles& files) {
  json.allow_keys({"step", "pull", "remove_joints", "remove", "generators", "bodies", "add", "shot", "joints",
                   "settings", "release", "grab", "blast", "hand", "media", "meshes", "reshape"});
  Change change{.removed_joints = read_list(json, "remove_joints", read_id),
                .removed = read_list(json, "remove", read_id),
                .generators = read_list(json, "generators", read_generator_edit),
                .bodies = read_list(json, "bodies", read_body_edit),
                .shot = read_flag(json, "shot")};
  if (const auto media = json.find("media")) {
    media->allow_keys(media_keys);
    change.media = read_media(*media);
  }
  if (const auto meshes = json.find("meshes")) change.meshes = read_meshes(*meshes, files);
  change.reshaped = read_list(json, "reshape", [&](JsonValue item) { return read_reshape(item, files); });
  if (const auto added = json.find("add")) {
    added->allow_keys(joined(media_keys, {"shapes", "bodies", "generators", "joints", "meshes"}));
    change.added = read_contents(*added, files);
  }
  if (const auto settings = json.find("settings")) change.settings = read_settings(*settings);
  read_play(json, change);
  const auto follow = [&](const Change& part) {
    blaming_value(json, "cannot be followed: ", [&] { apply_change(document, part); });
  };
  follow(change);
  if (const auto joints = json.find("joints")) change.joints = read_joints(*joints, document.bodies);
  follow({.joints = change.joints});
  return change;
}

Checkpoint read_checkpoint(JsonValue json, std::int64_t earliest) {
  json.allow_keys({"step", "hash"});
  const int step = json.at("step").integer(static_cast<int>(earliest), most_recorded_steps);
  if (!json.find("hash")) return {step};
  const std::string_view text = json.at("hash").text();
  std::uint64_t hash = 0;
  if (text.size() != 16 || std::from_chars(text.begin(), text.end(), hash, 16).ptr != text.end()) {
    json.at("hash").reject("16 hexadecimal digits");
  }
  return {step, hash};
}

}  // namespace

Recording read_recording(JsonValue json, const Document& start, NamedFiles& files) {
  json.allow_keys({"commands", "hashes"});
  Document document = start;
  int step = 1;
  const auto read_command = [&](JsonValue entry) {
    step = entry.at("step").integer(step, most_recorded_steps);
    return Command{step, std::make_shared<const Change>(read_change(entry, document, files))};
  };
  Checkpoint last;
  const auto read_next = [&](JsonValue entry) { return last = read_checkpoint(entry, last.step + 1); };
  return {read_list(json, "commands", read_command), read_list(json, "hashes", read_next)};
}

}  // namespace topple::scene_format
