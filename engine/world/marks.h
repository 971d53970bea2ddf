// Kernels that make the arrows, lines and boxes drawn over a world.
#pragma once

#include "engine/math/hashes.h"
#include "engine/world/loads.h"

namespace topple {

/// Picks about `most_marked` of so many things by their names, so that the same ones stay picked from step to step.
class Thinning {
 public:
  /// Every pick at one level is also a pick at the levels below it.
  explicit Thinning(int count) : mask_(std::bit_ceil(static_cast<unsigned>(divide_up(count, most_marked))) - 1) {}
  [[nodiscard]] TOPPLE_INLINE bool picks(Word64 name) const { return (Hasher(name).value() & mask_) == 0; }

 private:
  Word64 mask_;
};

/// What the marking kernels share.
struct Marker {
  WorldView world;
  MarkRequest request;
  float blend = 1;
  List<Mark> marks;

  [[nodiscard]] TOPPLE_INLINE Vec3 centre_of(int body) const {
    const Position after = world.bodies.placements[body].position;
    return narrow(after + (world.bodies.previous_placements[body].position - after) * double{1 - blend});
  }

  TOPPLE_INLINE void arrow(Vec3 from, Vec3 along, Colour colour) const {
    if (along != Vec3{}) marks.append({from, colour, from + along, MarkShape::arrow});
  }

  TOPPLE_INLINE void box(const Aabb& bounds, Colour colour) const {
    if (!is_empty(bounds) && bounds.low != bounds.high) marks.append({bounds.low, colour, bounds.high, MarkShape::box});
  }

  TOPPLE_INLINE void mark_collider(int index) const {
    const Life life = world.bodies.activities[world.shapes.colliders[index].body].life;
    box(world.shapes.padded[index], life == Life::awake ? 0x2FD06B : 0x7C8AA0);
  }

  TOPPLE_INLINE void mark_contact(int index) const {
    const Link link = world.contacts.links[index];
    const Contact& contact = world.contacts.records[index];
    const Vec3 b = centre_of(link.b);
    const ContactLoad load = load_of(world, index);
    // Of the two opposite forces between dynamic bodies, the one that holds something up is shown.
    const bool flip = is_dynamic(world.bodies.activities[link.a].life) && dot(load.force, world.parameters->down) > 0;
    arrow(b + load.arm_b, load.force * (flip ? -request.force_scale : request.force_scale), force_colour);
    if (!request.contacts) return;
    const Vec3 normal = rotate(world.bodies.placements[link.a].rotation, contact.normal) * (0.5F * contact.size);
    for (int i = 0; i < contact.count; ++i) {
      const Vec3 point = b + rotate(world.bodies.placements[link.b].rotation, contact.points[i].anchor);
      arrow(point, normal, contact.forces.normal[i] > 0 ? 0xFFD60A : 0x9AA6B8);
    }
  }

  /// From centre to centre, or to where it meets a body that is not dynamic.
  TOPPLE_INLINE void mark_colour(int constraint) const {
    const Link link = world.link(constraint);
    const int contact = constraint - world.joints.links.size;
    const auto end = [&](int body) {
      if (is_dynamic(world.bodies.activities[body].life)) return centre_of(body);
      const Vec3 anchor = contact < 0 ? world.joints.setups[constraint].frame_b.position
                                      : world.contacts.records[contact].points[0].anchor;
      return centre_of(link.b) + rotate(world.bodies.placements[link.b].rotation, anchor);
    };
    const bool coloured = link.colour != no_colour && link.colour != overflow_colour;
    marks.append({end(link.a), coloured ? distinct_colour(link.colour) : 0xFFFFFF, end(link.b), MarkShape::line});
  }
};

template <class E>
void mark_tree_level(E& run, const Marker& marker) {
  static_assert(tree_width == 8, "tree_levels counts on it");
  const BoxTree& tree = marker.world.shapes.tree;
  const int level = marker.request.tree_level;
  if (level < 0 || level >= tree_levels(tree.items.size)) return;
  int first_node = 0;
  for (int above = 0; above < level; ++above) first_node = first_node * tree_width + 1;
  int boxes = tree.items.size;
  for (int below = level + 1; below < tree_levels(tree.items.size); ++below) boxes = divide_up(boxes, tree_width);
  const Thinning thinning(boxes);
  run.for_each("mark tree", {boxes}, [=] TOPPLE_HD(int i) {
    const int node = first_node + i / tree_width;
    if (thinning.picks(i)) marker.box(marker.world.shapes.tree.nodes[node].box(i % tree_width), distinct_colour(node));
  });
}

template <class E>
void make_marks(E& run, const Marker& marker, int contacts_in_use) {
  const WorldView& world = marker.world;
  const MarkRequest& request = marker.request;
  const Thinning bodies(world.bodies.count());
  run.for_each("mark velocities", {request.velocity_scale > 0 ? world.bodies.count() : 0}, [=] TOPPLE_HD(int i) {
    const Vec3 along = marker.world.bodies.velocities[i].linear * marker.request.velocity_scale;
    if (bodies.picks(i)) marker.arrow(marker.centre_of(i), along, velocity_colour);
  });
  const Thinning colliders(world.shapes.colliders.size);
  run.for_each("mark bounds", {request.bounds ? world.shapes.colliders.size : 0}, [=] TOPPLE_HD(int i) {
    if (colliders.picks(i)) marker.mark_collider(i);
  });
  const Thinning constraints(contacts_in_use + world.joints.links.size);
  const bool wanted = request.force_scale > 0 || request.contacts || request.colours;
  run.for_each("mark constraints", {wanted ? world.constraint_count() : 0}, [=] TOPPLE_HD(int i) {
    if (marker.world.link(i).state != LinkState::live) return;
    const int contact = i - marker.world.joints.links.size;
    if (!constraints.picks(contact < 0 ? i : marker.world.contacts.records[contact].key)) return;
    if (contact >= 0) marker.mark_contact(contact);
    if (marker.request.colours) marker.mark_colour(i);
  });
  mark_tree_level(run, marker);
}

/// A contact's row, with the key that orders it.
struct KeyedContact {
  Word64 key = 0;
  std::int64_t row = 0;
};

template <class E>
void list_contacts(E& run, const ContactArrays& contacts, int body, const List<KeyedContact>& found) {
  run.for_each("list contacts", {contacts.links.size}, [=] TOPPLE_HD(int i) {
    const Link link = contacts.links[i];
    if (link.state == LinkState::live && (link.a == body || link.b == body)) found.append({contacts.records[i].key, i});
  });
}

}  // namespace topple
