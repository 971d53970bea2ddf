#include "engine/scene/document.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "engine/error.h"
#include "engine/scene/carry.h"
#include "engine/scene/file/format.h"
#include "engine/scene/shape_copier.h"

namespace topple {
namespace {

std::tuple<int, int> order_of(const BodyTag& tag) { return {tag.generator, tag.piece}; }

/// `new_generators` holds each generator's index in `part`.
void extract_joints(const Document& document, std::span<const int> new_ids, std::span<const int> new_generators,
                    Document& part) {
  std::vector<std::pair<int, int>> kept;  // its generator in the part, and its id
  for (int id = 0; id < std::ssize(document.joints); ++id) {
    const Joint& joint = document.joints[id];
    if (!document.has_joint(id) || new_ids[joint.a] < 0 || (joint.b != the_world && new_ids[joint.b] < 0)) continue;
    const int generator = document.joint_tags[id].generator;
    kept.emplace_back(generator == no_generator ? no_generator : new_generators[generator], id);
  }
  std::ranges::sort(kept);
  for (const auto& [generator, id] : kept) {
    part.joints.push_back(renumbered(document.joints[id], [&](int body) { return new_ids[body]; }));
    part.joint_tags.push_back({generator});
  }
}

void check_generators(const Document& document, const Document& more) {
  using scene_format::most_generators;
  if (document.generators.size() + more.generators.size() <= most_generators) return;
  const std::size_t removed = std::ranges::count(document.generators, std::optional<Generator>());
  if (document.generators.size() - removed + more.generators.size() > most_generators)
    throw InputError(fmt::format("a scene can hold {} generators, and no more", most_generators));
}

}  // namespace

Document::Document(Scene scene) : Scene(std::move(scene)), tags(bodies.size()), joint_tags(joints.size()) {}

const Generator& Document::generator(int id) const {
  if (id >= 0 && id < std::ssize(generators)) {
    if (const std::optional<Generator>& found = generators[id]) return *found;
  }
  throw InputError(fmt::format("there is no generator {}", id));
}

Document document_of(const Shape& shape, const Body& body) {
  Scene scene;
  SceneBuilder(scene).add(shape, body.start.position, body);
  return scene;
}

Document document_of(const Generator& generator) {
  Document whole = generate(generator);
  whole.generators.emplace_back(generator);
  for (int piece = 0; piece < std::ssize(whole.tags); ++piece) {
    whole.tags[piece] = {generator.group, 0, piece, std::ranges::binary_search(generator.omitted, piece)};
  }
  std::ranges::fill(whole.joint_tags, JointTag{0});
  return generator.omitted.empty() ? whole : tidied(whole);
}

void check_room(const Document& document, std::size_t bodies, std::size_t joints) {
  using scene_format::most_bodies;
  using scene_format::most_joints;
  if (document.bodies.size() + bodies > most_bodies || document.joints.size() + joints > most_joints) {
    throw InputError(fmt::format("a scene can hold {} bodies and {} joints, and no more", most_bodies, most_joints));
  }
}

void append(Document& document, const Document& more) {
  check_room(document, more.bodies.size(), more.joints.size());
  check_generators(document, more);
  Media media = document.media;
  append(media.particles, more.media.particles);
  append(media.fields, more.media.fields);
  document.media = std::move(media);
  const auto first_body = static_cast<int>(document.bodies.size());
  const auto with_new_generator = [first = static_cast<int>(document.generators.size())](auto tag) {
    if (tag.generator != no_generator) tag.generator += first;
    return tag;
  };
  ShapeCopier shapes(more, document);
  for (const Body& body : more.bodies) document.bodies.push_back(shapes.copy(body));
  for (const BodyTag& tag : more.tags) document.tags.push_back(with_new_generator(tag));
  for (const Joint& joint : more.joints) {
    document.joints.push_back(renumbered(joint, [&](int body) { return first_body + body; }));
  }
  for (const JointTag& tag : more.joint_tags) document.joint_tags.push_back(with_new_generator(tag));
  document.generators.insert(document.generators.end(), more.generators.begin(), more.generators.end());
}

std::vector<int> pieces_of(const Document& document, int generator) {
  std::vector<int> ids;
  for (int id = 0; id < std::ssize(document.tags); ++id) {
    if (document.tags[id].generator == generator && document.has_body(id)) ids.push_back(id);
  }
  return ids;
}

std::vector<int> whole_generators(const Document& document, std::span<const int> ids) {
  std::vector<int> counts(document.generators.size());
  for (const int id : ids) {
    if (document.tags[id].generator != no_generator) ++counts[document.tags[id].generator];
  }
  if (std::ranges::all_of(counts, [](int count) { return count == 0; })) return {};
  std::vector<int> totals(counts.size());
  for (const BodyTag& tag : document.tags) {
    if (tag.generator != no_generator && !tag.removed) ++totals[tag.generator];
  }
  std::vector<int> whole;
  for (int id = 0; id < std::ssize(counts); ++id) {
    if (counts[id] > 0 && counts[id] == totals[id]) whole.push_back(id);
  }
  return whole;
}

void regenerate(Document& document) {
  if (document.generators.empty()) return;
  Document generated;
  for (int id = 0; id < std::ssize(document.generators); ++id) append(generated, document_of(document.generator(id)));
  const auto listed = static_cast<int>(pieces_of(document, no_generator).size());
  const auto listed_joints = std::ranges::count(document.joint_tags, no_generator, &JointTag::generator);
  document.bodies.resize(listed);
  document.tags.resize(listed);
  document.joints.resize(listed_joints);
  document.joint_tags.resize(listed_joints);
  document.generators.clear();
  append(document, generated);
  const auto dangles = [&](const Joint& joint) { return std::max(joint.a, joint.b) >= std::ssize(document.bodies); };
  if (std::ranges::any_of(document.joints, dangles)) throw InputError("a piece with a joint on it would be lost");
}

void break_generators(Document& document) {
  document.generators.clear();
  for (BodyTag& tag : document.tags) tag = {.group = tag.group, .removed = tag.removed, .shot = tag.shot};
  for (JointTag& tag : document.joint_tags) tag.generator = no_generator;
}

Document extract(const Document& document, std::span<const int> ids, std::vector<int>* new_ids) {
  Document part;
  part.settings = document.settings;
  part.ground = document.ground;
  std::vector<int> new_generators(document.generators.size(), no_generator);
  for (const int generator : whole_generators(document, ids)) {
    new_generators[generator] = static_cast<int>(part.generators.size());
    part.generators.push_back(document.generators[generator]);
  }
  std::vector<std::tuple<int, int, int>> order;  // generator, piece and id
  order.reserve(ids.size());
  for (const int id : ids) {
    const BodyTag& tag = document.tags[id];
    const int generator = tag.generator == no_generator ? no_generator : new_generators[tag.generator];
    order.emplace_back(generator, generator == no_generator ? 0 : tag.piece, id);
  }
  if (!std::ranges::is_sorted(order)) std::ranges::sort(order);

  std::vector<int> numbers(document.bodies.size(), -1);
  ShapeCopier shapes(document, part);
  part.bodies.reserve(ids.size());
  part.tags.reserve(ids.size());
  for (const auto& [generator, piece, id] : order) {
    numbers[id] = static_cast<int>(part.bodies.size());
    part.bodies.push_back(shapes.copy(document.bodies[id]));
    part.tags.push_back({document.tags[id].group, generator, piece});
  }
  extract_joints(document, numbers, new_generators, part);
  if (new_ids != nullptr) *new_ids = std::move(numbers);
  return part;
}

bool is_tidy(const Document& document) {
  return std::ranges::none_of(document.tags, [](const BodyTag& tag) { return tag.removed || tag.shot; }) &&
         std::ranges::is_sorted(document.tags, {}, order_of) &&
         std::ranges::none_of(document.joint_tags, &JointTag::removed) &&
         std::ranges::is_sorted(document.joint_tags, {}, &JointTag::generator) &&
         std::ranges::find(document.generators, std::optional<Generator>()) == document.generators.end();
}

Document tidied(const Document& document, std::vector<int>* new_ids) {
  std::vector<int> ids;
  for (int id = 0; id < std::ssize(document.tags); ++id) {
    if (document.has_body(id) && !document.tags[id].shot) ids.push_back(id);
  }
  Document tidy = extract(document, ids, new_ids);
  tidy.media = document.media;
  tidy.meshes = document.meshes;
  return tidy;
}

}  // namespace topple
