#include "app/editor/edits.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "app/editor/bounds.h"
#include "app/editor/scaling.h"
#include "app/render/shape_bounds.h"
#include "app/workshop/mesh_edits.h"
#include "engine/error.h"
#include "engine/scene/file/read_shape.h"

namespace topple::app {
namespace {

/// Gets a body, or what a generator's pieces copy, and its group.
using Revision = std::function<void(Body& body, std::string& group)>;

void perform_on_selection(Editor& editor, const std::string& label, const std::function<Change()>& plan) {
  editor.perform(label, [&] { return editor.has_selection() ? std::optional(plan()) : std::nullopt; });
}

using ThingRevision = std::function<void(const Describe& things)>;

/// None if no thing is selected.
std::optional<Media> revised_things(const Editor& editor, const ThingRevision& revise) {
  if (!revise || editor.things().empty()) return std::nullopt;
  Media media = editor.document().media;
  revise(describer_of(media, editor.things()));
  return media;
}

/// None if the revision leaves the body as it is.
std::optional<BodyEdit> revise_body(Editor& editor, int id, const Revision& revise) {
  const Document& document = editor.document();
  const BodyState now = editor.state(id);
  BodyEdit edit{id, document.bodies[id], document.tags[id].group};
  edit.body.start = now;
  revise(edit.body, edit.group);
  edit.body.shape = document.bodies[id].shape;
  if (scene_format::holds_mesh(document.shapes[edit.body.shape])) edit.body.motion = Motion::fixed;
  edit.placed = edit.body.start != now && !now.parked;
  if (edit.placed) {
    edit.body.start.asleep = false;
    return edit;
  }
  edit.body.start = document.bodies[id].start;
  const bool same = edit.body == document.bodies[id] && edit.group == document.tags[id].group;
  return same ? std::nullopt : std::optional(edit);
}

void revise_selection(Editor& editor, const std::string& label, const Revision& revise,
                      const ThingRevision& revise_things = {}) {
  editor.perform(label, [&]() -> std::optional<Change> {
    const Document& document = editor.document();
    const std::vector<int> whole = whole_generators(document, editor.selection());
    Change change{.media = revised_things(editor, revise_things)};
    if (change.media == document.media) change.media.reset();
    for (const int id : whole) {
      Generator generator = document.generator(id);
      revise(generator.like, generator.group);
      if (generator != document.generator(id)) change.generators.push_back({id, std::move(generator)});
    }
    for (const int id : editor.selection()) {
      if (std::ranges::binary_search(whole, document.tags[id].generator)) continue;
      if (auto edit = revise_body(editor, id, revise)) change.bodies.push_back(std::move(*edit));
    }
    if (!change.builds()) return std::nullopt;
    return change;
  });
}

/// How a body has moved since its start.
Move travel_of(Editor& editor, int id) {
  return id == the_world ? Move{} : move_between(editor.document().bodies[id].start, editor.state(id));
}

Move reversed(const Move& move) { return {move.to, move.from, inverse(move.turn)}; }

/// `new_ids` gets each body's id in the copy, or -1. A generator is copied as it was built.
Document copy_of_selection(Editor& editor, std::vector<int>& new_ids) {
  std::vector<int> ids = editor.selection();
  const auto is_lost = [&](int id) {
    return editor.document().tags[id].generator == no_generator && editor.state(id).parked;
  };
  std::erase_if(ids, is_lost);
  Document copy = extract(editor.document(), ids, &new_ids);
  std::vector<Move> moves(copy.bodies.size());
  for (const int id : ids) {
    const BodyState now = editor.state(id);
    if (copy.tags[new_ids[id]].generator != no_generator || now.parked) continue;
    moves[new_ids[id]] = travel_of(editor, id);
    BodyState& start = copy.bodies[new_ids[id]].start;
    start.position = now.position;
    start.rotation = now.rotation;
  }
  for (Joint& joint : copy.joints)
    joint = carried(joint, moves[joint.a], joint.b == the_world ? Move{} : moves[joint.b]);
  return copy;
}

/// A body cannot change its shape, so the selection makes way for a changed copy. Joints to other bodies pass to that.
void replace_selection(Editor& editor, const std::string& label, const std::function<Document(Document)>& alter,
                       const ThingRevision& revise_things) {
  perform_on_selection(editor, label, [&] {
    if (editor.selection().empty()) return Change{.media = revised_things(editor, revise_things)};
    const Document& document = editor.document();
    std::vector<int> new_ids;
    const Document copy = copy_of_selection(editor, new_ids);
    Change change{.removed = editor.selection(), .media = revised_things(editor, revise_things), .added = alter(copy)};
    const auto is_copied = [&](int id) { return id != the_world && new_ids[id] >= 0; };
    const auto move_of = [&](int id) {
      return is_copied(id) ? move_between(document.bodies[id].start, copy.bodies[new_ids[id]].start) : Move{};
    };
    const auto new_id = [&](int id) {
      return is_copied(id) ? static_cast<int>(document.bodies.size()) + new_ids[id] : id;
    };
    for (int id = 0; id < std::ssize(document.joints); ++id) {
      const Joint& joint = document.joints[id];
      if (!document.has_joint(id) || joint.b == the_world || is_copied(joint.a) == is_copied(joint.b)) continue;
      change.joints.push_back(renumbered(carried(joint, move_of(joint.a), move_of(joint.b)), new_id));
    }
    return change;
  });
}

std::set<std::string> group_names(const Document& document) {
  std::set<std::string> names;
  for (const BodyTag& tag : document.tags) {
    if (!tag.group.empty()) names.insert(tag.group);
  }
  return names;
}

std::string numbered_name(const std::string& name, const std::set<std::string>& taken, int number) {
  while (taken.contains(fmt::format("{} {}", name, number))) ++number;
  return fmt::format("{} {}", name, number);
}

/// A copy of a group is a group of its own.
Document with_own_groups(Document contents, const Document& document) {
  const std::set<std::string> own = group_names(contents);
  if (own.empty()) return contents;
  const std::set<std::string> used = group_names(document);
  std::set<std::string> taken = used;
  taken.insert(own.begin(), own.end());
  std::map<std::string, std::string> renamed{{"", ""}};
  for (const std::string& name : own)
    renamed[name] = used.contains(name) ? *taken.insert(numbered_name(name, taken, 2)).first : name;
  for (BodyTag& tag : contents.tags) tag.group = renamed[tag.group];
  for (std::optional<Generator>& generator : contents.generators) {
    if (generator) generator->group = renamed[generator->group];
  }
  return contents;
}

/// Along its narrower side, in the first free place of the next few.
void add_beside(Editor& editor, const Document& contents, const std::string& label) {
  if (holds_nothing(contents)) return;
  constexpr int most_tries = 16;
  const Vec3 least_size = splat(contents.bodies.empty() ? editor.live().layout.body_size : 0);
  const Vec3 size = max(size_of(bounds_of_contents(contents)), least_size) * 1.25F;
  const Position stride = size.x <= size.z ? Position{size.x, 0, 0} : Position{0, 0, size.z};
  int strides = 1;
  while (strides <= most_tries && !contents.bodies.empty() && editor.would_overlap(contents, {.to = stride * strides}))
    ++strides;
  add(editor, carried(contents, {.to = stride * (strides > most_tries ? 1 : strides)}), label);
}

/// As a document has it: for the bodies at their start.
Joint joint_at_start(Editor& editor, const Joint& joint) {
  if (!editor.document().has_body(joint.a) || (joint.b != the_world && !editor.document().has_body(joint.b))) {
    throw InputError("a joint needs a body at one end, and a body or the world at the other");
  }
  return carried(joint, reversed(travel_of(editor, joint.a)), reversed(travel_of(editor, joint.b)));
}

}  // namespace

void add(Editor& editor, const Document& contents, const std::string& label) {
  if (holds_nothing(contents)) return;
  editor.perform(label, [&] {
    return Change{.added = with_own_meshes(with_own_groups(contents, editor.document()), editor.document())};
  });
}

void move_selection(Editor& editor, const Move& move) {
  const auto move_body = [&](Body& body, std::string&) {
    if (move.is_none()) return;
    body.start = move.carry(body.start);
    // What is picked up in mid-run is put down at rest.
    if (editor.timeline().step() > 0 && body.motion == Motion::dynamic)
      body.start = {body.start.position, body.start.rotation};
  };
  revise_selection(editor, move.turn == Quat{} ? "Move" : "Rotate", move_body,
                   [&](const Describe& things) { carry_values(things, move); });
}

void scale_selection(Editor& editor, Position pivot, Vec3 factors) {
  if (factors == splat(1)) return editor.perform("Scale", [] { return std::nullopt; });
  replace_selection(
      editor, "Scale", [&](Document copy) { return scaled(std::move(copy), pivot, factors); },
      [&](const Describe& things) { scale_values(things, pivot, factors); });
}

void reshape_selection(Editor& editor, const Shape& shape) {
  const auto reshape = [&](Document copy) {
    break_generators(copy);
    copy.shapes = {shape};
    for (Body& body : copy.bodies) body.shape = 0;
    return copy;
  };
  if (!editor.selection().empty()) replace_selection(editor, "Reshape", reshape, [](const Describe&) {});
}

void edit_selection(Editor& editor, const std::string& label, const std::function<void(Body&)>& edit) {
  revise_selection(editor, label, [&](Body& body, std::string&) { edit(body); });
}

void set_material(Editor& editor, const Material& material) {
  edit_selection(editor, "Material", [&](Body& body) {
    make_of(body, material);
    body.finish.reset();
  });
}

void set_colour(Editor& editor, Colour colour) {
  edit_selection(editor, "Colour", [&](Body& body) { body.colour = colour; });
}

void pin_selection(Editor& editor, bool pinned) {
  edit_selection(editor, pinned ? "Pin" : "Unpin",
                 [&](Body& body) { body.motion = pinned ? Motion::fixed : Motion::dynamic; });
}

void group_selection(Editor& editor, const std::string& name) {
  revise_selection(editor, name.empty() ? "Ungroup" : "Group", [&](Body&, std::string& group) { group = name; });
}

std::string free_group_name(const Document& document) { return numbered_name("Group", group_names(document), 1); }

void delete_selection(Editor& editor) {
  perform_on_selection(editor, "Delete", [&] {
    Change change{.removed = editor.selection()};
    if (!editor.things().empty()) change.media = without_things(editor.document().media, editor.things());
    return change;
  });
  editor.set_things({});
}

Document selected_contents(Editor& editor) {
  std::vector<int> new_ids;
  Document contents = copy_of_selection(editor, new_ids);
  contents.media = copy_of_things(editor.document().media, editor.things());
  return contents;
}

void copy_selection(Editor& editor) {
  if (editor.has_selection()) editor.clipboard = std::make_shared<const Document>(selected_contents(editor));
}

void paste(Editor& editor) {
  if (editor.clipboard) add_beside(editor, *editor.clipboard, "Paste");
}

void duplicate_selection(Editor& editor) { add_beside(editor, selected_contents(editor), "Duplicate"); }

void set_media(Editor& editor, const std::string& label, const Media& media) {
  editor.perform(
      label, [&] { return media == editor.document().media ? std::nullopt : std::optional(Change{.media = media}); });
}

void set_generator(Editor& editor, int id, const Generator& generator) {
  editor.perform(std::string(kind_of(generator.type).label), [&]() -> std::optional<Change> {
    if (generator == editor.document().generator(id)) return std::nullopt;
    return Change{.generators = {{id, generator}}};
  });
}

void break_generator(Editor& editor, int id) {
  editor.perform("Break apart", [&] { return Change{.generators = {{id, std::nullopt}}}; });
}

void add_joint(Editor& editor, const Joint& joint) {
  editor.perform("Join", [&] { return Change{.joints = {joint_at_start(editor, joint)}}; });
}

void join(Editor& editor, JointType type, const Touch& first, const Touch& second) {
  const auto& [a, b] = first.body == the_world ? std::pair{second, first} : std::pair{first, second};
  Joint joint{.type = type, .a = a.body, .b = b.body, .anchor = first.point, .axis = first.normal};
  if (type == JointType::slider) joint.axis = normalise(narrow(second.point - first.point), first.normal);
  if (type == JointType::distance) {
    joint.anchor = a.point;
    joint.anchor_b = b.point;
  }
  add_joint(editor, joint);
}

Joint joint_now(Editor& editor, int id) {
  const Joint joint = editor.document().joints.at(id);
  return carried(joint, travel_of(editor, joint.a), travel_of(editor, joint.b));
}

int set_joint(Editor& editor, int id, const Joint& joint) {
  // Within a gesture the joint is about to get back the id that it first had.
  if (const Change* edit = editor.gesture_edit(); edit != nullptr && !edit->removed_joints.empty())
    id = edit->removed_joints[0];
  editor.perform("Joint", [&] { return Change{.removed_joints = {id}, .joints = {joint_at_start(editor, joint)}}; });
  return static_cast<int>(editor.document().joints.size()) - 1;
}

void hang_pendulum(Editor& editor, int rod, Position arm) {
  editor.perform("Pendulum", [&] {
    Joint joint = joint_now(editor, rod);
    const Document& document = editor.document();
    Position pivot = joint.anchor_b.value_or(joint.anchor);
    const double length = std::sqrt(length_squared(arm));
    if (document.ground && length > 1.001 * std::sqrt(length_squared(joint.anchor - pivot))) {
      const float bob = greatest(size_of(bounds_of(document.shapes[document.bodies[joint.a].shape])));
      pivot.y = std::max(pivot.y, length + 2 * bob);
    }
    BodyEdit edit{joint.a, document.bodies[joint.a], document.tags[joint.a].group, true};
    const BodyState now = editor.state(joint.a);
    edit.body.start = {now.position + (pivot + arm - joint.anchor), now.rotation};
    if (editor.timeline().step() == 0) {
      edit.body.start.velocity = now.velocity;
      edit.body.start.angular_velocity = now.angular_velocity;
    }
    joint.anchor = pivot + arm;
    joint.anchor_b = pivot;
    return Change{.removed_joints = {rod}, .bodies = {edit}, .joints = {joint}};
  });
}

void delete_joint(Editor& editor, int id) {
  editor.perform("Delete joint", [&] { return Change{.removed_joints = {id}}; });
}

}  // namespace topple::app
