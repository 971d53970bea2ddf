#include "engine/world/body_store.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/collision/collide.h"
#include "engine/error.h"

namespace topple {
namespace {

constexpr Colour plain_wood = 0xC9A26B;
constexpr Colour plain_stone = 0x9AA0A6;

int collider_count_of(const CookedShape& shape) {
  return static_cast<int>(shape.pieces.size()) + (shape.triangles.empty() ? 0 : 1);
}

Collider surface_only(int body, const Surface& surface) {
  return {.convex = {ConvexType::plane}, .body = body, .surface = surface};
}

Life life_of(const Body& body) {
  const BodyState& start = body.start;
  const bool finite = is_finite(narrow(start.position)) && is_finite(start.rotation.v) && is_finite(start.rotation.w) &&
                      is_finite(start.velocity) && is_finite(start.angular_velocity);
  if (start.parked || !finite) return Life::parked;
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

/// The records of consecutive bodies, on their way to the buffers.
struct BodyStore::Batch {
  std::vector<Placement> placements;
  std::vector<Velocity<float>> velocities;
  std::vector<BodyProperties> properties;
  std::vector<Activity> activities;
  std::vector<Appearance> appearances;
  std::vector<Collider> colliders;
  std::vector<Triangle> triangles;
  std::vector<int> triangle_colliders;
};

BodyStore::BodyStore(Memory& memory, const Surface& ground) : memory_(memory), sources_(1) {
  resize(1, 1, 0);
  write(world_body, {{{}}, {{}}, {{}}, {{.tangled = 0}}, {{}}, {surface_only(world_body, ground)}});
}

Pose BodyStore::frame_of(int body) const {
  // A kinematic body turns about its shape's origin, so only a dynamic one needs its centre of mass.
  return sources_[body].dynamic ? shapes_[sources_[body].shape].mass_frame : Pose{};
}

void BodyStore::describe(int body, const Body& description, Batch& batch) {
  Source& source = sources_[body];
  const CookedShape& shape = shapes_[source.shape];
  if (!shape.triangles.empty() && description.motion != Motion::fixed) {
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
    all_simple_ = all_simple_ && is_simple_pair(ConvexType::plane, piece.convex.type);
  }
  BodyProperties properties = measure(std::span(batch.colliders).subspan(first_piece));
  source.radius = source.dynamic ? properties.outer_radius : huge;

  const BodyState start = life == Life::parked ? BodyState{} : description.start;
  if (!shape.triangles.empty()) {
    batch.colliders.push_back(surface_only(body, description.surface));
    const Pose to_world = Pose{narrow(start.position), start.rotation} * mass_frame;
    for (const Triangle& triangle : shape.triangles) batch.triangles.push_back(to_world * triangle);
    batch.triangle_colliders.resize(batch.triangles.size(), source.first_collider + collider_count_of(shape) - 1);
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
  batch.placements.push_back({.position = start.position + widen(offset), .rotation = start.rotation * frame.rotation});
  batch.velocities.push_back(velocity);
  batch.properties.push_back(properties);
  batch.activities.push_back({.life = life, .tangled = source.dynamic ? 1 : 0});
  batch.appearances.push_back({inverse(frame), description.colour.value_or(source.dynamic ? plain_wood : plain_stone)});
  start_bounds_ = merge(start_bounds_, narrow(start.position));
}

void BodyStore::write(int first_body, const Batch& batch) {
  const Source& first = sources_[first_body];
  placements_.write(first_body, batch.placements);
  previous_placements_.write(first_body, batch.placements);
  velocities_.write(first_body, batch.velocities);
  properties_.write(first_body, batch.properties);
  activities_.write(first_body, batch.activities);
  appearances_.write(first_body, batch.appearances);
  colliders_.write(first.first_collider, batch.colliders);
  // With empty boxes, colliders look for all their pairs afresh.
  padded_.write(first.first_collider, std::vector<Aabb>(batch.colliders.size()));
  if (batch.triangles.empty()) return;

  triangles_.write(first.first_triangle, batch.triangles);
  triangle_colliders_.write(first.first_triangle, batch.triangle_colliders);
  padded_.write(0, std::vector<Aabb>(padded_.size()));  // triangles do not look for pairs, so all else must
  all_simple_ = false;
  new_triangles_ = true;
}

void BodyStore::resize(int bodies, int colliders, int triangles) {
  resize_all(bodies, placements_, previous_placements_, velocities_, properties_, activities_, appearances_, parents_,
             used_colours_, inertias_, shifts_, substates_, sums_, islands_, overflow_counts_, claims_);
  resize_all(colliders, colliders_, proxies_, padded_, next_padded_, moved_);
  tree_.resize(colliders);
  if (triangles == triangles_.size()) return;
  resize_all(triangles, triangles_, triangle_colliders_);
  triangle_tree_.resize(triangles);
}

void BodyStore::upload_hulls() {
  hull_buffers_.clear();
  hull_table_ = table_of(hulls_, [&]<class T>(const std::vector<T>& records) {
    auto& buffer = *hull_buffers_.emplace_back(std::make_unique<Buffer<std::byte>>(memory_));
    buffer.append(std::as_bytes(std::span(records)));
    return Span<const T>{reinterpret_cast<const T*>(buffer.data()), static_cast<int>(records.size())};
  });
}

void BodyStore::extend(const Scene& scene) {
  const std::size_t known_shapes = shapes_.size();
  for (std::size_t i = known_shapes; i < scene.shapes.size(); ++i) shapes_.push_back(cook(scene.shapes[i], hulls_));
  if (shapes_.size() > known_shapes) upload_hulls();

  const int first_body = count();
  const int end_body = static_cast<int>(scene.bodies.size()) + 1;
  if (end_body == first_body) return;
  sources_.resize(end_body);
  std::int64_t colliders = collider_count();
  std::int64_t triangles = triangle_count();
  for (int body = first_body; body < end_body; ++body) {
    const int shape = scene.bodies[body - 1].shape;
    sources_[body] = {shape, static_cast<int>(colliders), static_cast<int>(triangles)};
    colliders += collider_count_of(shapes_.at(shape));
    triangles += std::ssize(shapes_[shape].triangles);
    if (std::max(colliders, triangles) > most_tree_items) {
      throw InputError(fmt::format("the scene has more than {} convex pieces or triangles", most_tree_items));
    }
  }
  Batch batch;
  for (int body = first_body; body < end_body; ++body) describe(body, scene.bodies[body - 1], batch);
  resize(end_body, static_cast<int>(colliders), static_cast<int>(triangles));
  write(first_body, batch);
}

void BodyStore::replace(int body, const Body& description) {
  Batch batch;
  describe(body, description, batch);
  write(body, batch);
}

void BodyStore::release_colour(int body, int colour) {
  used_colours_.write(body, used_colours_.read(body) & ~colour_bit(colour));
}

std::vector<BodyState> BodyStore::read_states() const {
  const std::vector<Placement> placements = placements_.read();
  const std::vector<Velocity<float>> velocities = velocities_.read();
  const std::vector<Activity> activities = activities_.read();
  std::vector<BodyState> states;
  states.reserve(placements.size());
  for (int body = 1; body < count(); ++body) {
    const Placement& at = placements[body];
    const Velocity<float>& velocity = velocities[body];
    const Pose origin = inverse(frame_of(body));
    const Vec3 offset = rotate(at.rotation, origin.position);
    states.push_back({at.position + widen(offset), at.rotation * origin.rotation,
                      velocity.linear + cross(velocity.angular, offset), velocity.angular,
                      activities[body].life == Life::asleep, activities[body].life == Life::parked});
  }
  return states;
}

BodyArrays BodyStore::body_arrays() const {
  return {placements_.span(), previous_placements_.span(), velocities_.span(),
          properties_.span(), activities_.span(),          appearances_.span(),
          parents_.span(),    used_colours_.span(),        inertias_.span(),
          shifts_.span(),     substates_.span(),           sums_.span(),
          islands_.span(),    overflow_counts_.span(),     claims_.span()};
}

ShapeArrays BodyStore::shape_arrays() const {
  return {colliders_.span(), proxies_.span(), padded_.span(),    next_padded_.span(),        moved_.span(),
          tree_.work().tree, hull_table_,     triangles_.span(), triangle_colliders_.span(), triangle_tree_.work().tree,
          all_simple_};
}

}  // namespace topple
