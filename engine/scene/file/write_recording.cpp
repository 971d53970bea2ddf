#include <fmt/format.h>

#include <functional>

#include "engine/scene/file/meshes_file.h"
#include "engine/scene/file/write_parts.h"

namespace topple::scene_format {
namespace {

template <class Items, class Write>
void add_list(JsonObject& object, std::string_view key, const Items& items, Write write) {
  if (!items.empty()) object.add(key, list_of(items, write));
}

Json write_generator_edit(const GeneratorEdit& edit) {
  JsonObject object;
  object.add("id", edit.id);
  if (edit.generator) object.add("to", write_generator(*edit.generator));
  return object.done();
}

Json write_body_edit(const BodyEdit& edit) {
  JsonObject object;
  object.add("id", edit.id).add("placed", edit.placed);
  if (!edit.body.name.empty()) object.add("name", edit.body.name);
  add_properties(object, edit.body, edit.group);
  return object.done();
}

void add_play(JsonObject& object, const Change& change) {
  if (change.release) object.add("release", true);
  if (const auto& grab = change.grab)
    object.add("grab", JsonObject().add("body", grab->body).add("point", grab->point).done());
  if (change.pull) object.add("pull", *change.pull);
  if (change.hand) object.add("hand", write_hand(*change.hand));
  if (const auto& blast = change.blast) {
    object.add(
        "blast",
        JsonObject().add("centre", blast->centre).add("radius", blast->radius).add("speed", blast->speed).done());
  }
}

Json write_command(const Command& command) {
  const Change& change = *command.change;
  JsonObject object;
  object.add("step", command.step);
  add_list(object, "remove_joints", change.removed_joints, std::identity{});
  add_list(object, "remove", change.removed, std::identity{});
  add_list(object, "generators", change.generators, write_generator_edit);
  if (change.media) {
    JsonObject media;
    add_media(media, *change.media, 0);
    object.add("media", media.done());
  }
  if (change.meshes) object.add("meshes", write_meshes(*change.meshes, 0));
  add_list(object, "bodies", change.bodies, write_body_edit);
  add_list(object, "reshape", change.reshaped, write_reshape);
  if (change.added) {
    JsonObject added;
    add_contents(added, *change.added, 0);
    object.add("add", added.done());
  }
  if (change.shot) object.add("shot", true);
  add_list(object, "joints", change.joints,
           [](const Joint& joint) { return write_joint(joint, json(joint.a), json(joint.b)); });
  if (change.settings) object.add("settings", write_settings(*change.settings));
  add_play(object, change);
  return object.done();
}

Json write_checkpoint(const Checkpoint& checkpoint) {
  JsonObject object;
  object.add("step", checkpoint.step);
  if (checkpoint.hash) object.add("hash", fmt::format("{:016x}", *checkpoint.hash));
  return object.done();
}

}  // namespace

Json write_recording(const Recording& recording) {
  JsonObject object(2);
  if (recording.commands.empty()) {
    // Hashes would only complain at the next edit of the file.
    const std::vector<Checkpoint> end{{recording.checkpoints.back().step}};
    return object.add("hashes", list_of(end, write_checkpoint, 3)).done();
  }
  object.add("commands", list_of(recording.commands, write_command, 3));
  return object.add("hashes", list_of(recording.checkpoints, write_checkpoint, 3)).done();
}

}  // namespace topple::scene_format
