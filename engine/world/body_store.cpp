#include "engine/world/body_store.h"
#include "engine/look/paint.h"

#include <fmt/format.h>

#include <algorithm>

#include <map>
#include <ranges>
#include "engine/collision/collide.h"
#include "engine/error.h"
#include "engine/mesh/on_host.h"
#include "engine/world/scatter.h"

namespace topple {
namespace {

int collider_count_of(const CookedShape& shape) {
  return static_cast<int>(shape.pieces.size()) + (shape.has_mesh() ? 1 : 0);
}

Collider surface_only(int body, const Surface& surface) {
  return {.convex = {ConvexType::plane}, .body = body, .surface = surface};
}

/// Non-finite, or too far out or too fast to simulate.
bool is_out_of_reach(const BodyState& start) {
  const auto within = [](Vec3 v) { return length_squared(v) <= square(edge_of_world); };
  return !(within(narrow(start.position)) && within(start.velocity) && within(start.angular_velocity) &&
           is_finite(start.rotation.v) && is_finite(start.rotation.w));
}

Life life_of(const Body& body) {
  if (body.start.parked || is_out_of_reach(body.start)) return Life::parked;
  if (body.motion == Motion::dynamic) return Life::awake;
  return body.motion == Motion::kinematic ? Life::kinematic : Life::fixed;
}

BodyProperties measure(std::span<const Collider> pieces) {
  BodyProperties properties{.inner_radius = huge};
  for (const Collider& piece : pieces) {
    const float offset = length(piece.pose.position);
    properties.inner_radius = min(properties.inner_radius, piece.inner_radius);
    properties.outer_radius = max(properties.outer_radius, offset + piece.outer_radius);
    properties.lever =
        max(properties.lever, offset + (piece.convex.type == ConvexType::sphere ? 0 : piece.outer_radius));
  }
  return properties;
}

}  // namespace

/// Records on their way to the buffers.
struct BodyStore::Batch {
  std::vector<int> bodies;
  std::vector<int> collider_places;
  std::vector<Placement> placements;
  std::vector<Velocity<float>> velocities;
  std::vector<BodyProperties> properties;
  std::vector<Activity> activities;
  std::vector<Appearance> appearances;
  std::vector<Collider> colliders;
  std::vector<float> charges;
  bool has_meshes = false;
};

BodyStore::BodyStore(Memory& memory, Workshop& workshop, const Surface& ground)
    : memory_(memory), triangles_(memory, workshop) {
  resize(1, 1);
  write({{world_body},
         {ground_collider},
         {{}},
         {{}},
         {{}},
         {{.tangled = 0}},
         {{}},
         {surface_only(world_body, ground)},
         {0}});
}

const CookedShape& BodyStore::shape_of(int body) const {
  return *catalogue_.geometry->shapes.at(catalogue_.sources[body].shape);
}

Pose BodyStore::frame_of(int body) const {
  // A kinematic body turns about its shape's origin, so only a dynamic one needs its centre of mass.
  return catalogue_.sources[body].dynamic ? shape_of(body).mass_frame : Pose{};
}

std::vector<float> BodyStore::volumes() const {
  std::vector<float> volumes(count());
  for (int body = 1; body < count(); ++body) volumes[body] = static_cast<float>(shape_of(body).volume);
  return volumes;
}

void BodyStore::describe(int body, const Body& description, Batch& batch) {
  Source& source = catalogue_.sources[body];
  const CookedShape& shape = shape_of(body);
  if (shape.has_mesh() && description.motion != Motion::fixed) {
    throw InputError(fmt::format("bodies[{}] has a mesh, so its motion must be static", body - 1));
  }
  const Life life = life_of(description);
  source.dynamic = description.motion == Motion::dynamic;
  const Pose frame = frame_of(body);
  const Pose mass_frame = source.dynamic ? Pose{} : shape.mass_frame;

  const std::size_t first_piece = batch.colliders.size();
  for (const CookedPiece& piece : shape.pieces) {
    batch.colliders.push_back(
        {piece.convex, body, piece.inner_radius, piece.outer_radius, mass_frame * piece.pose, description.surface});
    catalogue_.all_simple = catalogue_.all_simple && is_simple_pair(ConvexType::plane, piece.convex.type);
  }
  BodyProperties properties = measure(std::span(batch.colliders).subspan(first_piece));
  source.radius = source.dynamic ? properties.outer_radius : huge;

  const BodyState start = life == Life::parked ? BodyState{} : description.start;
  if (shape.has_mesh()) {
    batch.colliders.push_back(surface_only(body, description.surface));
    const Pose to_world = Pose{narrow(start.position), start.rotation} * mass_frame;
    catalogue_.meshes[source.mesh].place = life == Life::parked ? std::nullopt : std::optional(to_world);
    batch.has_meshes = true;
  }

  const Vec3 offset = rotate(start.rotation, frame.position);
  Velocity<float> velocity;
  if (life != Life::fixed)
    velocity = {start.velocity + cross(start.angular_velocity, offset), 0, start.angular_velocity};
  if (source.dynamic) {
    const float mass = description.mass.value_or(static_cast<float>(shape.volume * description.density));
    const Vec3 inertia = shape.inertia_per_mass * mass;
    velocity.inverse_mass = 1 / mass;
    properties.inverse_inertia = {1 / inertia.x, 1 / inertia.y, 1 / inertia.z};
    properties.linear_damping = description.linear_damping;
    properties.angular_damping = description.angular_damping;
  }
  batch.bodies.push_back(body);
  for (int i = 0; i < collider_count_of(shape); ++i) batch.collider_places.push_back(source.first_collider + i);
  batch.placements.push_back({.position = start.position + widen(offset), .rotation = start.rotation * frame.rotation});
  batch.velocities.push_back(velocity);
  batch.properties.push_back(properties);
  batch.charges.push_back(description.charge);
  batch.activities.push_back({.life = life, .tangled = source.dynamic ? 1 : 0});
  batch.appearances.push_back({inverse(frame), paint_of(description)});
  if (life == Life::parked && !description.start.parked) ++newly_parked_;
}

void BodyStore::write(const Batch& batch) {
  const Scatter bodies(batch.bodies);
  bodies.write(placements_, batch.placements);
  bodies.write(previous_placements_, batch.placements);
  bodies.write(velocities_, batch.velocities);
  bodies.write(properties_, batch.properties);
  bodies.write(charges_, batch.charges);
  bodies.write(activities_, batch.activities);
  bodies.write(appearances_, batch.appearances);
  bodies.write(parents_, batch.bodies);
  bodies.write(inertias_, std::vector<Inertia<float>>(batch.bodies.size()));
  const Scatter colliders(batch.collider_places);
  colliders.write(colliders_, batch.colliders);
  // With empty boxes, colliders look for all their pairs afresh.
  colliders.write(padded_, std::vector<Aabb>(batch.colliders.size()));
  if (batch.has_meshes) note_new_meshes();
}

void BodyStore::note_new_meshes() {
  padded_.write(0, std::vector<Aabb>(padded_.size()));  // triangles do not look for pairs, so all else must
  catalogue_.all_simple = false;
  lay_out_meshes();
}

void BodyStore::lay_out_meshes() {
  std::vector<PlacedMesh> meshes;
  for (const auto& [body, place] : catalogue_.meshes) {
    const Source& source = catalogue_.sources[body];
    meshes.push_back({catalogue_.geometry->shapes[source.shape],
                      source.first_collider + collider_count_of(shape_of(body)) - 1, place});
  }
  triangles_.lay_out(meshes);
}

void BodyStore::resize(int bodies, int colliders) {
  resize_all(bodies, placements_, previous_placements_, velocities_, properties_, activities_, appearances_, parents_,
             used_colours_, inertias_, shifts_, coastings_, turns_, start_velocities_, sums_, islands_,
             overflow_counts_, relay_colours_, claims_, charges_, pushes_);
  resize_all(colliders, colliders_, proxies_, padded_, next_padded_, moved_);
  tree_.resize(colliders);
}

void BodyStore::upload_hulls() {
  hull_buffers_.clear();
  hull_table_ = table_of(catalogue_.geometry->hulls, [&]<class T>(const std::vector<T>& records) {
    auto& buffer = *hull_buffers_.emplace_back(std::make_unique<Buffer<std::byte>>(memory_));
    buffer.append(std::as_bytes(std::span(records)));
    return Span<const T>{reinterpret_cast<const T*>(buffer.data()), static_cast<int>(records.size())};
  });
}

bool BodyStore::is_reshaped_in(const Scene& scene) const {
  const Geometry& geometry = *catalogue_.geometry;
  return std::ranges::any_of(geometry.made_shapes, [&](int shape) {
    return *pipeline_of(scene.shapes[shape]) != geometry.shapes[shape]->pipeline;
  });
}

void BodyStore::take_shapes(const Scene& scene) {
  const bool reshaped = is_reshaped_in(scene);
  const bool grown = scene.shapes.size() > catalogue_.geometry->shapes.size();
  if (!reshaped && !grown) return;
  auto geometry = std::make_shared<Geometry>(*catalogue_.geometry);
  for (const int shape : geometry->made_shapes) {
    if (*pipeline_of(scene.shapes[shape]) != geometry->shapes[shape]->pipeline)
      geometry->shapes[shape] = std::make_shared<CookedShape>(cook(scene.shapes[shape], geometry->hulls));
  }
  const std::size_t known = std::min(geometry->shapes.size(), scene.shapes.size());
  for (CookedShape& cooked : cook_all(std::span(scene.shapes).subspan(known), geometry->hulls)) {
    if (cooked.pipeline) geometry->made_shapes.push_back(static_cast<int>(geometry->shapes.size()));
    geometry->shapes.push_back(std::make_shared<CookedShape>(std::move(cooked)));
  }
  catalogue_.geometry = std::move(geometry);
  if (grown) upload_hulls();
  if (reshaped) note_new_meshes();
}

void BodyStore::extend(const Scene& scene) {
  take_shapes(scene);
  const int first_body = count();
  const int end_body = static_cast<int>(scene.bodies.size()) + 1;
  if (end_body == first_body) return;
  catalogue_.sources.resize(end_body);
  std::int64_t colliders = collider_count();
  for (int body = first_body; body < end_body; ++body) {
    Source& source = catalogue_.sources[body] = {scene.bodies[body - 1].shape, static_cast<int>(colliders)};
    if (shape_of(body).has_mesh()) {
      source.mesh = static_cast<int>(catalogue_.meshes.size());
      catalogue_.meshes.push_back({body});
    }
    colliders += collider_count_of(shape_of(body));
    if (colliders > most_tree_items)
      throw InputError(fmt::format("the scene has more than {} convex pieces", most_tree_items));
  }
  Batch batch;
  for (int body = first_body; body < end_body; ++body) {
    const Body& description = scene.bodies[body - 1];
    describe(body, description, batch);
    const Vec3 start = life_of(description) == Life::parked ? Vec3{} : narrow(description.start.position);
    catalogue_.start_bounds = merge(catalogue_.start_bounds, start);
  }
  resize(end_body, static_cast<int>(colliders));
  write(batch);
}

void BodyStore::replace(std::span<const int> ids, std::span<const Body> descriptions) {
  Batch batch;
  for (std::size_t i = 0; i < ids.size(); ++i) describe(ids[i] + 1, descriptions[i], batch);
  write(batch);
}

BodyStore::Saved BodyStore::save() {
  return {catalogue_, with_lasting_buffers([&](auto&... buffers) { return room_.save(buffers...); })};
}

void BodyStore::restore(const Saved& saved) {
  const bool same_hulls = catalogue_.geometry == saved.catalogue.geometry;
  catalogue_ = saved.catalogue;
  if (!same_hulls) upload_hulls();
  with_lasting_buffers([&](auto&... buffers) { restore_all(saved.buffers, buffers...); });
  lay_out_meshes();
  inertias_.resize(0);  // a body that is not dynamic needs zeros here
  resize(count(), collider_count());
}

void BodyStore::colour_links(std::span<Link> links) {
  if (links.empty()) return;
  std::vector<unsigned> used = used_colours_.read();
  for (Link& link : links) {
    const unsigned open = ~(used[link.a] | used[link.b]) & dynamic_colours;
    if (link.state != LinkState::live || !is_dynamic(link.a) || !is_dynamic(link.b) || open == 0) continue;
    link.colour = lowest_bit(open);
    for (const int body : {link.a, link.b}) used[body] |= colour_bit(link.colour);
  }
  used_colours_.write(0, used);
}

void BodyStore::release_colours(std::span<const Link> links) {
  std::map<int, unsigned> released;
  for (const Link& link : links) {
    for (const int body : {link.a, link.b}) {
      if (body != world_body) released[body] |= colour_bit(link.colour);
    }
  }
  const auto keys = released | std::views::keys;
  const std::vector<int> bodies(keys.begin(), keys.end());
  Scatter(bodies).change(used_colours_, [&](std::size_t i, unsigned& used) { used &= ~released[bodies[i]]; });
}

std::vector<BodyState> BodyStore::read_states(int first_body, int count) const {
  const std::vector<Placement> placements = placements_.read(first_body, count);
  const std::vector<Velocity<float>> velocities = velocities_.read(first_body, count);
  const std::vector<Activity> activities = activities_.read(first_body, count);
  std::vector<BodyState> states;
  states.reserve(count);
  for (int i = 0; i < count; ++i) {
    const Placement& at = placements[i];
    const Velocity<float>& velocity = velocities[i];
    const Pose origin = inverse(frame_of(first_body + i));
    const Vec3 offset = rotate(at.rotation, origin.position);
    states.push_back({at.position + widen(offset), at.rotation * origin.rotation,
                      velocity.linear + cross(velocity.angular, offset), velocity.angular,
                      activities[i].life == Life::asleep, activities[i].life == Life::parked});
  }
  return states;
}

BodyArrays BodyStore::body_arrays() const {
  return {placements_.span(),
          previous_placements_.span(),
          velocities_.span(),
          properties_.span(),
          activities_.span(),
          appearances_.span(),
          parents_.span(),
          used_colours_.span(),
          charges_.span(),
          inertias_.span(),
          shifts_.span(),
          coastings_.span(),
          turns_.span(),
          start_velocities_.span(),
          sums_.span(),
          islands_.span(),
          overflow_counts_.span(),
          relay_colours_.span(),
          claims_.span(),
          pushes_.span()};
}

ShapeArrays BodyStore::shape_arrays() const {
  return {colliders_.span(),      proxies_.span(),        padded_.span(),       next_padded_.span(),
          moved_.span(),          tree_.work().tree,      hull_table_,          triangles_.triangles(),
          triangles_.colliders(), triangles_.tree().tree, catalogue_.all_simple};
}

}  // namespace topple
