#include "app/workshop/mesh_edits.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "app/editor/bounds.h"
#include "app/editor/edits.h"
#include "engine/io/blame.h"
#include "engine/mesh/on_host.h"
#include "engine/particles/lattice.h"
#include "engine/particles/particles.h"

namespace topple::app {
namespace {

std::shared_ptr<MadeMesh> make(Editor& editor, const Pipeline& pipeline) {
  return editor.live().simulation->workshop().make(pipeline);
}

/// A hair above the ground, so that the two do not flicker through each other.
float clearance_for(const Aabb& bounds) { return 1e-3F * greatest(size_of(bounds)); }

Document with_free_names(Document contents, const std::vector<Pipeline>& present) {
  std::set<std::string> taken;
  for (const Pipeline& pipeline : present) taken.insert(pipeline->name);
  for (Shape& shape : contents.shapes) {
    const Pipeline* pipeline = pipeline_of(shape);
    if (pipeline == nullptr || taken.insert((*pipeline)->name).second) continue;
    std::string name;
    for (int number = 2; !taken.insert(name = fmt::format("{} {}", (*pipeline)->name, number)).second;) ++number;
    const Pipeline renamed = make_pipeline(name, (*pipeline)->steps);
    remember_bounds(renamed, topple::bounds_of(*pipeline));
    shape = MeshShape{.pipeline = renamed};
  }
  return contents;
}

/// Each block rises as far as any of its particles has. They have yet to take a step, so their ids follow the lattices.
Media with_lifted_blocks(Media media, std::span<const ParticleState> particles) {
  const float spacing = spacing_of(media.particles);
  auto particle = particles.begin();
  std::uint32_t id = 0;
  for (ParticleBlock& block : media.particles.blocks) {
    Position most;
    for_each_point(block, spacing, [&](const LatticePoint& point) {
      if (particle == particles.end() || particle->id != id++) return;
      if (const Position lift = (particle++)->position - point.position; length_squared(lift) > length_squared(most))
        most = lift;
    });
    if (length(narrow(most)) < 0.01F * spacing) continue;
    block.min += most;
    block.max += most;
  }
  return media;
}

}  // namespace

const Pipeline& pipeline_of_body(const Document& document, int body) {
  return std::get<MeshShape>(document.shapes.at(document.bodies.at(body).shape)).pipeline;
}

Document with_own_meshes(Document contents, const Document& document) {
  return pipelines_of(contents).empty() ? contents : with_free_names(std::move(contents), pipelines_of(document));
}

void add_mesh(Editor& editor, const Pipeline& pipeline, Vec3 place, Colour colour) {
  editor.perform("Add mesh", [&] {
    const Aabb bounds = make(editor, pipeline)->bounds();
    remember_bounds(pipeline, bounds);
    const float clearance = clearance_for(bounds);
    const Vec3 origin = is_empty(bounds)
                            ? place
                            : Vec3{place.x - centre(bounds).x, clearance - bounds.low.y, place.z - centre(bounds).z};
    Change change{.added = document_of(MeshShape{.pipeline = pipeline},
                                       {.motion = Motion::fixed, .start = {widen(origin)}, .colour = colour})};
    if (std::vector<Pipeline> spare = editor.document().meshes; std::erase(spare, pipeline) > 0) {
      change.meshes = std::move(spare);
    } else {
      change.added = with_own_meshes(*change.added, editor.document());
    }
    change.added->bodies.front().name = pipeline_of_body(*change.added, 0)->name;
    return change;
  });
}

void reshape_mesh(Editor& editor, int body, std::vector<MeshStep> steps, const std::string& label) {
  const Pipeline pipeline = make_pipeline(pipeline_of_body(editor.document(), body)->name, std::move(steps));
  // Before the gesture's last edit is taken back, so that a step that is too large leaves that in place.
  {  // The edit may replace the simulation, which a made mesh must not outlive.
    const auto made = make(editor, pipeline);
    blaming(place_of(pipeline), [&] { static_cast<void>(made->collider_triangles()); });
  }
  editor.perform(label, [&]() -> std::optional<Change> {
    if (pipeline == pipeline_of_body(editor.document(), body)) return std::nullopt;
    return Change{.reshaped = {{body, pipeline}}};
  });
}

float depth_under_ground(const Document& document, int body) {
  const BodyState& start = document.bodies[body].start;
  if (!document.ground || rotate(start.rotation, {0, 1, 0}).y < 0.9999F) return 0;
  return max(-narrow(start.position).y - topple::bounds_of(pipeline_of_body(document, body)).low.y, 0.0F);
}

void raise_mesh(Editor& editor, int body) {
  const Pipeline& pipeline = pipeline_of_body(editor.document(), body);
  const float rise = depth_under_ground(editor.document(), body) + clearance_for(topple::bounds_of(pipeline));
  std::vector<MeshStep> steps = pipeline->steps;
  steps.insert(steps.begin() + end_of_shaping(steps), MeshStep(MeshOp::transform).with("move", {0, rise, 0}));
  reshape_mesh(editor, body, std::move(steps), "Raise");
}

void keep_lifts(Editor& editor) {
  const Change* edit = editor.gesture_edit();
  if (edit == nullptr || edit->reshaped.empty() || editor.timeline().step() > 0) return;
  Change change{.reshaped = edit->reshaped};
  const Document& document = editor.document();
  const std::vector<BodyState> states = editor.simulation().states();
  std::map<int, Position> generator_lifts;
  for (int id = 0; id < std::ssize(states); ++id) {
    const Position lift = states[id].position - document.bodies[id].start.position;
    if (states[id].parked || length(narrow(lift)) < 1e-3F * editor.live().layout.body_size) continue;
    if (const int generator = document.tags[id].generator; generator != no_generator) {
      if (Position& most = generator_lifts[generator]; length_squared(lift) > length_squared(most)) most = lift;
    } else {
      change.bodies.push_back({id, document.bodies[id], document.tags[id].group, true});
      change.bodies.back().body.start.position = states[id].position;
    }
  }
  for (const auto& [id, lift] : generator_lifts) {
    Generator generator = document.generator(id);
    generator.like.start.position += lift;
    change.generators.push_back({id, std::move(generator)});
  }
  if (Media media = with_lifted_blocks(document.media, editor.simulation().particles().states());
      media != document.media)
    change.media = std::move(media);
  if (!change.bodies.empty() || !change.generators.empty() || change.media)
    editor.perform("Reshape", [&] { return change; });
}

void add_solid_copy(Editor& editor, int body, bool keeps_hollows) {
  const Pipeline& pipeline = pipeline_of_body(editor.document(), body);
  const Body& original = editor.document().bodies[body];
  const Shape shape = blaming(place_of(pipeline), [&] { return solid_shape(*make(editor, pipeline), keeps_hollows); });
  Document solid = document_of(shape, {.name = pipeline->name + " (solid)",
                                       .start = {original.start.position, original.start.rotation},
                                       .surface = original.surface,
                                       .colour = original.colour});
  const Vec3 size = size_of(bounds_of_contents(solid));
  solid.bodies.front().start.position += widen({1.25F * size.x, 0.25F * size.y, 0});
  add(editor, solid, "Add solid");
}

}  // namespace topple::app
