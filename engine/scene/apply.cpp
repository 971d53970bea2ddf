#include "engine/scene/apply.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "engine/error.h"
#include "engine/mesh/on_host.h"
#include "engine/scene/carry.h"
#include "engine/scene/shape_copier.h"

namespace topple {
namespace {

/// Whether the two make the same shapes in the same places.
bool same_layout(const Generator& a, const Generator& b) {
  return a.type == b.type && a.values == b.values && a.path == b.path && a.omitted == b.omitted &&
         a.like.start == b.like.start;
}

/// A joint to the world goes along with its body, unless the body has only moved as the joint lets it.
Move move_of_world(const Joint& joint, const Move& move) {
  if (joint.type == JointType::distance) return {};
  const bool same_anchor =
      length(narrow(move.carry(joint.anchor) - joint.anchor)) <= 0.02F * length(narrow(move.from - joint.anchor));
  return same_anchor && dot(rotate(move.turn, joint.axis), joint.axis) > 0.9999F ? Move{} : move;
}

/// The bodies or the joints of each generator, found in one pass however many generators a change touches.
template <class Tag>
class Members {
 public:
  explicit Members(const std::vector<Tag>& tags) : tags_(&tags) {}

  /// In ascending order. A member may have left since the last call, but only a new one can have joined.
  std::vector<int> of(int generator) {
    for (; seen_ < std::ssize(*tags_); ++seen_) {
      const int own = (*tags_)[seen_].generator;
      if (own == no_generator) continue;
      if (own >= std::ssize(ids_)) ids_.resize(own + 1);
      ids_[own].push_back(seen_);
    }
    if (generator >= std::ssize(ids_)) return {};
    std::erase_if(ids_[generator], [&](int id) { return (*tags_)[id].generator != generator; });
    return ids_[generator];
  }

 private:
  const std::vector<Tag>* tags_;
  int seen_ = 0;
  std::vector<std::vector<int>> ids_;
};

/// Makes one change, and notes each thing before it first overwrites it.
class Applier {
 public:
  Applier(Document& document, Journal& journal) : document_(document), journal_(journal) {}

  void apply(const Change& change) {
    for (const int id : change.removed_joints) remove_listed_joint(id);
    for (const int id : change.removed) remove(take_from_generator(id));
    note_omissions();
    for (const GeneratorEdit& edit : change.generators)
      edit.generator ? rebuild(edit.id, *edit.generator) : loosen(edit.id);
    if (change.media || (change.added && change.added->media != Media{})) journal_.media = document_.media;
    if (change.media) document_.media = *change.media;
    if (change.meshes) journal_.meshes = std::exchange(document_.meshes, *change.meshes);
    for (const BodyEdit& edit : change.bodies) replace(edit);
    note_omissions();
    follow_with_joints();
    for (const Reshape& edit : change.reshaped) reshape(edit);
    if (change.added) add(*change.added, change.shot);
    check_room(document_, 0, change.joints.size());
    for (const Joint& joint : change.joints) add_joint(joint, {});
    if (change.settings) document_.settings = *change.settings;
    if (change.grab) require_body(change.grab->body);
  }

 private:
  void require_body(int id) const {
    if (!document_.has_body(id)) throw InputError(fmt::format("there is no body {}", id));
  }

  void note_body(int id, bool placed) {
    if (id >= static_cast<int>(journal_.body_count)) return;
    const auto entry = journal_.bodies.try_emplace(journal_.bodies.end(), id,
                                                   Journal::OldBody{document_.bodies[id], document_.tags[id]});
    entry->second.placed = entry->second.placed || placed;
  }

  JointTag& joint_tag(int id) {
    if (id < static_cast<int>(journal_.joint_count)) journal_.joints.try_emplace(id, document_.joint_tags[id]);
    return document_.joint_tags[id];
  }

  void set_generator(int id, std::optional<Generator> generator) {
    journal_.generators.try_emplace(id, document_.generator(id));
    document_.generators[id] = std::move(generator);
  }

  void remove(int id) {
    note_body(id, true);
    document_.bodies[id].start.parked = true;
    document_.tags[id] = {.removed = true};
  }

  void remove_listed_joint(int id) {
    if (!document_.has_joint(id)) throw InputError(fmt::format("there is no joint {}", id));
    if (document_.joint_tags[id].generator != no_generator) loosen(document_.joint_tags[id].generator);
    joint_tag(id).removed = true;
  }

  /// Breaks a generator into listed bodies.
  void loosen(int generator) {
    set_generator(generator, std::nullopt);
    for (const int id : pieces_.of(generator)) make_listed(id);
    for (const int id : joints_.of(generator)) joint_tag(id).generator = no_generator;
  }

  void make_listed(int id) {
    note_body(id, false);
    document_.tags[id] = {document_.tags[id].group};
  }

  /// Pieces that are joined make no sense with one missing, so their generator is broken up instead.
  int take_from_generator(int id) {
    require_body(id);
    const BodyTag& tag = document_.tags[id];
    if (tag.generator != no_generator && kind_of(document_.generator(tag.generator).type).join != nullptr)
      loosen(tag.generator);
    if (tag.generator != no_generator) omissions_[tag.generator].push_back(tag.piece);
    make_listed(id);
    return id;
  }

  void note_omissions() {
    for (const auto& [id, pieces] : std::exchange(omissions_, {})) {
      Generator generator = document_.generator(id);
      generator.omitted.insert(generator.omitted.end(), pieces.begin(), pieces.end());
      std::ranges::sort(generator.omitted);
      set_generator(id, pieces_.of(id).empty() ? std::nullopt : std::optional(std::move(generator)));
    }
  }

  void replace(const BodyEdit& edit) {
    take_from_generator(edit.id);
    note_body(edit.id, edit.placed);
    Body& body = document_.bodies[edit.id];
    const int shape = body.shape;
    body = edit.body;
    body.shape = shape;
    document_.tags[edit.id].group = edit.group;
  }

  void reshape(const Reshape& edit) {
    require_body(edit.body);
    const Pipeline* own = pipeline_of(document_.shapes[document_.bodies[edit.body].shape]);
    if (own == nullptr) throw InputError(fmt::format("body {} is not made by a mesh pipeline", edit.body));
    const Pipeline old = *own;
    for (int id = 0; id < std::ssize(document_.shapes); ++id) {
      if (const Pipeline* held = pipeline_of(document_.shapes[id]); held == nullptr || *held != old) continue;
      if (id < static_cast<int>(journal_.shape_count)) journal_.pipelines.try_emplace(id, old);
      document_.shapes[id] = MeshShape{.pipeline = edit.pipeline};
    }
  }

  /// A piece keeps its body if it keeps its shape.
  void rebuild(int id, const Generator& generator) {
    const bool placed = !same_layout(generator, document_.generator(id));
    const std::vector<int> old_ids = pieces_.of(id);
    const auto pieces = static_cast<std::size_t>(count_pieces(generator));
    check_room(document_, pieces - std::min(pieces, old_ids.size()), 0);
    const Document made = document_of(generator);
    std::map<int, int> old_of_piece;
    for (const int old : old_ids) old_of_piece.emplace_hint(old_of_piece.end(), document_.tags[old].piece, old);

    ShapeCopier shapes(made, document_);
    std::vector<int> new_ids;
    for (std::size_t i = 0; i < made.bodies.size(); ++i) {
      const Body body = shapes.copy(made.bodies[i]);
      const auto old = old_of_piece.extract(made.tags[i].piece);
      new_ids.push_back(put_piece(old ? old.mapped() : -1, body, {generator.group, id, made.tags[i].piece}, placed));
    }
    for (const auto& [piece, old] : old_of_piece) remove(old);
    set_generator(id, made.bodies.empty() ? std::nullopt : std::optional(generator));
    if (!placed) return;
    for (const int joint : joints_.of(id)) joint_tag(joint) = {.removed = true};
    for (const Joint& joint : made.joints) add_joint(renumbered(joint, [&](int i) { return new_ids[i]; }), {id});
  }

  int put_piece(int old, const Body& body, const BodyTag& tag, bool placed) {
    if (old >= 0 && document_.bodies[old].shape == body.shape) {
      note_body(old, placed);
      document_.bodies[old] = body;
      document_.tags[old] = tag;
      return old;
    }
    check_room(document_, 1, 0);
    const auto id = static_cast<int>(document_.bodies.size());
    document_.bodies.push_back(body);
    document_.tags.push_back(tag);
    if (old >= 0) {
      remove(old);
      successors_[old] = id;
    }
    return id;
  }

  [[nodiscard]] int successor_of(int id) const { return successors_.contains(id) ? successors_.at(id) : id; }

  [[nodiscard]] bool was_placed(int id) const { return journal_.bodies.contains(id) && journal_.bodies.at(id).placed; }

  [[nodiscard]] Move move_of(int id) const {
    if (!was_placed(id)) return {};
    return move_between(journal_.bodies.at(id).body.start, document_.bodies[successor_of(id)].start);
  }

  /// A simulation fixes a joint's frames when it first sees it, so the joints of a placed body are made anew.
  void follow_with_joints() {
    if (journal_.bodies.empty()) return;
    for (int id = 0; id < static_cast<int>(journal_.joint_count); ++id) {
      if (!document_.has_joint(id) || !(was_placed(document_.joints[id].a) || was_placed(document_.joints[id].b)))
        continue;
      const Joint old = document_.joints[id];
      joint_tag(id).removed = true;
      const Move a = move_of(old.a);
      Joint joint = carried(old, a, old.b == the_world ? move_of_world(old, a) : move_of(old.b));
      joint = renumbered(joint, [&](int body) { return successor_of(body); });
      if (!document_.has_body(joint.a) || (joint.b != the_world && !document_.has_body(joint.b))) continue;
      if (joint.type == JointType::distance && joint.limits && joint.anchor_b) {  // a rope pays out, and does not yank
        joint.limits->high = max(joint.limits->high, min(length(narrow(joint.anchor - *joint.anchor_b)), 1e6F));
      }
      journal_.renewed_joints[static_cast<int>(document_.joints.size())] = id;
      add_joint(joint, {});
    }
  }

  void add(const Document& more, bool shot) {
    append(document_, more);
    for (BodyTag& tag : std::span(document_.tags).last(more.tags.size())) tag.shot = shot;
  }

  void add_joint(const Joint& joint, JointTag tag) {
    require_body(joint.a);
    if (joint.b != the_world) require_body(joint.b);
    if (joint.a == joint.b) throw InputError("a joint needs two different bodies");
    document_.joints.push_back(joint);
    document_.joint_tags.push_back(tag);
  }

  Document& document_;
  Journal& journal_;
  Members<BodyTag> pieces_{document_.tags};
  Members<JointTag> joints_{document_.joint_tags};
  std::map<int, std::vector<int>> omissions_;  ///< by generator
  std::map<int, int> successors_;              ///< of the pieces that changed their shape
};

}  // namespace

bool Change::builds() const {
  return !removed_joints.empty() || !removed.empty() || !generators.empty() || !bodies.empty() || (added && !shot) ||
         !joints.empty() || settings || media || meshes || !reshaped.empty();
}

Journal apply_change(Document& document, const Change& change) {
  Journal journal{document.shapes.size(), document.bodies.size(), document.joints.size(), document.generators.size(),
                  document.settings};
  try {
    Applier(document, journal).apply(change);
  } catch (...) {
    revert(document, journal);
    throw;
  }
  return journal;
}

void revert(Document& document, const Journal& journal) {
  document.shapes.resize(journal.shape_count);
  document.bodies.resize(journal.body_count);
  document.tags.resize(journal.body_count);
  document.joints.resize(journal.joint_count);
  document.joint_tags.resize(journal.joint_count);
  document.generators.resize(journal.generator_count);
  document.settings = journal.settings;
  if (journal.media) document.media = *journal.media;
  for (const auto& [id, pipeline] : journal.pipelines) document.shapes[id] = MeshShape{.pipeline = pipeline};
  if (journal.meshes) document.meshes = *journal.meshes;
  for (const auto& [id, old] : journal.bodies) {
    document.bodies[id] = old.body;
    document.tags[id] = old.tag;
  }
  for (const auto& [id, tag] : journal.joints) document.joint_tags[id] = tag;
  for (const auto& [id, generator] : journal.generators) document.generators[id] = generator;
}

Document final_document(const Project& project) {
  Document document = project.document;
  for (const Command& command : project.recording.commands) apply_change(document, *command.change);
  return document;
}

}  // namespace topple
