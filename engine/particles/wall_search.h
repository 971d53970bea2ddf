// Fences each particle in with a few planes, so that every solid within its reach lies behind one of them.
//
// The nearest solid gives the first plane, and each further one gives another unless it is already hidden. So the
// bricks of a wall or the triangles of a slope act as one surface, and no wall is too thin to hold.
#pragma once

#include "engine/particles/nearest.h"
#include "engine/particles/particle_view.h"
#include "engine/world/world_view.h"

namespace topple::particle {

/// A solid that stands out from a plane by fewer spacings than this is hidden by it.
inline constexpr float hidden_within = 0.1F;
/// Between two searches a particle can gain so much speed as takes it this many spacings further.
inline constexpr float spare_travel = 2;

/// The rest are kept for still solids, which rubble must never press a particle through.
inline constexpr int most_moving_walls = 4;

/// Round a particle, in the world's own coordinates.
TOPPLE_INLINE Aabb box_within_reach(const ParticleView& view, Vec3 position, float reach) {
  const Vec3 at = position + view.origin;
  return inflate({at, at}, mul_add(greatest(abs(at)), 2e-7F, reach));
}

/// A solid is a collider, or ~t for triangle t.
template <class Visit>
TOPPLE_INLINE void for_each_solid(const WorldView& world, const Aabb& box, const Visit& visit) {
  if (world.parameters->ground != 0 && box.low.y < 0) visit(ground_collider);
  for_each_overlap(world.shapes.tree, box, visit);
  for_each_overlap(world.shapes.triangle_tree, box, [&](int triangle) { visit(~triangle); });
}

TOPPLE_INLINE bool has_any_solid(const WorldView& world, const Aabb& box) {
  bool found = world.parameters->ground != 0 && box.low.y < 0;
  const auto accept = [&](const Aabb& other) { return !found && overlaps(other, box); };
  if (!found) traverse(world.shapes.tree, accept, [&](int) { found = true; });
  if (!found) traverse(world.shapes.triangle_tree, accept, [&](int) { found = true; });
  return found;
}

class WallSearch {
 public:
  struct Candidate {
    float distance;
    int solid;

    TOPPLE_INLINE bool operator<(const Candidate& other) const {
      return distance < other.distance || (distance == other.distance && solid < other.solid);
    }
  };

  static constexpr int most_listed = 64;

  /// These are indexed at run time, so as members they would take the others out of their registers.
  struct Scratch {
    std::array<Candidate, most_listed> candidates;
    std::array<Clearance, WallLists::most> planes;
  };

  TOPPLE_INLINE WallSearch(const ParticleView& view, const WorldView& world, Vec3 position, float reach,
                           Scratch& scratch)
      : view_(view),
        world_(world),
        position_(position),
        reach_(reach),
        candidates_(scratch.candidates),
        planes_(scratch.planes) {}

  /// Writes the particle's walls, and returns how many there are.
  TOPPLE_INLINE int run(int particle) {
    for (bool listed_all = false; !listed_all && count_ < WallLists::most;) {
      found_ = 0;
      next_ = {huge, 0};
      for_each_solid(world_, box_within_reach(view_, position_, reach_), [&](int solid) { offer(solid); });
      // Of too many to list, the nearest goes first. Its plane hides most of the others from the next walk.
      listed_all = found_ <= most_listed;
      if (!listed_all) found_ = 0;
      while (next_.distance < huge && count_ < WallLists::most) {
        done_ = next_;
        add_wall(done_.solid, particle);
        drop_newly_hidden();
      }
    }
    return count_;
  }

  /// Of any of the walls, at the particle.
  [[nodiscard]] TOPPLE_INLINE float top_speed() const { return top_speed_; }
  [[nodiscard]] TOPPLE_INLINE float nearest() const { return count_ > 0 ? planes_[0].distance : huge; }

 private:
  /// Seen from the particle.
  [[nodiscard]] TOPPLE_INLINE Pose pose_of(const Collider& collider) const {
    const StandIn& body = view_.coupling.stand_ins[collider.body];
    return Pose{body.position - position_, body.rotation} * collider.pose;
  }

  [[nodiscard]] TOPPLE_INLINE Triangle triangle_of(int solid) const {
    const Triangle& stored = world_.shapes.triangles[~solid];
    const auto seen = [&](Vec3 corner) { return corner - view_.origin - position_; };
    return {seen(stored.a), seen(stored.b), seen(stored.c)};
  }

  /// A moving body comes nearer by itself.
  [[nodiscard]] TOPPLE_INLINE float reach_to(int solid) const {
    if (solid <= ground_collider) return reach_;
    const int body = world_.shapes.colliders[solid].body;
    const StandIn& stand_in = view_.coupling.stand_ins[body];
    if (stand_in.role == StandInRole::still) return reach_;
    const float speed = mul_add(length(stand_in.spin), world_.bodies.properties[body].lever, length(stand_in.velocity));
    return mul_add(speed, view_.recipe.interval, reach_);
  }

  [[nodiscard]] TOPPLE_INLINE Clearance clearance(int solid, float reach) const {
    if (solid == ground_collider) return {{0, 1, 0}, position_.y + view_.origin.y};
    if (solid < 0) return clearance_from(triangle_of(solid), {});
    const Collider& collider = world_.shapes.colliders[solid];
    const Pose pose = pose_of(collider);
    const Clearance local = clearance_from(collider.convex, world_.shapes.hulls, inverse(pose).position, reach);
    return {rotate(pose.rotation, local.normal), local.distance};
  }

  [[nodiscard]] TOPPLE_INLINE float extent(int solid, Vec3 direction) const {
    if (solid < 0) {
      const Triangle triangle = triangle_of(solid);
      return greatest({dot(triangle.a, direction), dot(triangle.b, direction), dot(triangle.c, direction)});
    }
    const Collider& collider = world_.shapes.colliders[solid];
    const Pose pose = pose_of(collider);
    return dot(pose.position, direction) +
           extent_along(collider.convex, world_.shapes.hulls, unrotate(pose.rotation, direction));
  }

  [[nodiscard]] TOPPLE_INLINE StandInRole role(int solid) const {
    return solid > ground_collider ? view_.coupling.stand_ins[world_.shapes.colliders[solid].body].role
                                   : StandInRole::still;
  }

  [[nodiscard]] TOPPLE_INLINE bool is_wanted(int solid) const {
    return role(solid) == StandInRole::still ||
           (role(solid) == StandInRole::moving && moving_count_ < most_moving_walls);
  }

  /// By any plane from `first` on.
  [[nodiscard]] TOPPLE_INLINE bool is_hidden(int solid, int first) const {
    if (solid == ground_collider) return false;
    const unsigned useless = role(solid) == StandInRole::still ? moving_planes_ : 0;
    for (int k = first; k < count_; ++k) {
      if ((useless >> k & 1) != 0) continue;
      if (extent(solid, planes_[k].normal) + planes_[k].distance < hidden_within * view_.recipe.spacing) return true;
    }
    return false;
  }

  TOPPLE_INLINE void list(const Candidate& candidate) {
    if (candidate < next_) next_ = candidate;
    if (found_ < most_listed) candidates_[found_] = candidate;
    ++found_;
  }

  TOPPLE_INLINE void offer(int solid) {
    if (!is_wanted(solid) || is_hidden(solid, 0)) return;
    const float reach = reach_to(solid);
    const Candidate candidate{clearance(solid, reach).distance, solid};
    if (candidate.distance < reach && done_ < candidate) list(candidate);
  }

  TOPPLE_INLINE void drop_newly_hidden() {
    const int listed = found_;
    found_ = 0;
    next_ = {huge, 0};
    for (int k = 0; k < listed; ++k) {
      const Candidate candidate = candidates_[k];
      if (candidate.solid != done_.solid && is_wanted(candidate.solid) && !is_hidden(candidate.solid, count_ - 1))
        list(candidate);
    }
  }

  /// Where a surface bends up, the plane that faces the particle from the bend would stand across its way. The
  /// triangle's own plane holds it as well.
  [[nodiscard]] TOPPLE_INLINE Clearance flatten(int solid, const Clearance& plane) const {
    const Triangle triangle = triangle_of(solid);
    const Vec3 normal = normal_of(triangle);
    const float height = -dot(triangle.a, normal);
    const bool clear = abs(height) > 0.9F * min(planes_[0].distance, wall_clearance * view_.recipe.spacing);
    const bool adjoins = planes_[0].distance - dot(plane.normal, planes_[0].normal) * plane.distance <
                         2 * hidden_within * view_.recipe.spacing;
    return clear && adjoins ? Clearance{normal * sign(height), abs(height)} : plane;
  }

  TOPPLE_INLINE void add_wall(int solid, int particle) {
    Clearance plane = clearance(solid, huge);
    if (solid < 0 && count_ > 0) plane = flatten(solid, plane);
    const Collider& collider = world_.shapes.colliders[solid < 0 ? world_.shapes.triangle_colliders[~solid] : solid];
    Wall wall{plane.normal, dot(plane.normal, position_) - plane.distance, world_body, collider.surface.friction, 1};
    for (int k = 0; k < count_; ++k) wall.share = min(wall.share, 1 - dot(plane.normal, planes_[k].normal));
    const StandIn& body = view_.coupling.stand_ins[collider.body];
    if (body.role == StandInRole::moving) {
      moving_planes_ |= 1U << count_;
      ++moving_count_;
      top_speed_ = max(top_speed_, length(body.velocity + cross(body.spin, position_ - body.position)));
      wall.body = collider.body;
      wall.offset = dot(plane.normal, position_ - body.position) - plane.distance;
      if (body.turns != 0) wall.normal = unrotate(body.rotation, plane.normal);
    }
    view_.walls.at(particle, count_) = wall;
    planes_[count_++] = plane;
  }

  const ParticleView& view_;
  const WorldView& world_;
  Vec3 position_;
  float reach_;
  std::array<Candidate, most_listed>& candidates_;
  std::array<Clearance, WallLists::most>& planes_;
  int count_ = 0;
  int moving_count_ = 0;
  unsigned moving_planes_ = 0;
  float top_speed_ = 0;
  int found_ = 0;
  Candidate done_{-huge, 0};
  Candidate next_{huge, 0};  ///< the nearest that is listed, or was too many to list
};

/// A newborn particle that is in a solid is removed, so a block fills only the room that is free.
TOPPLE_INLINE void find_walls(const ParticleView& view, const WorldView& world, int i, bool first_in_step) {
  const Recipe& recipe = view.recipe;
  const Spot<float> spot = view.away[0].spots[i];
  const Flow<float> flow = view.away[0].flows[i];
  const float spare_speed = spare_travel * recipe.spacing / recipe.interval;
  const auto reach = [&](float speed) { return mul_add(speed, recipe.interval, wall_clearance * recipe.spacing); };
  Surroundings found{0, length(flow.velocity) + spare_speed};
  bool searches =
      !is_removed(spot) && has_any_solid(world, box_within_reach(view, spot.position, reach(found.top_speed)));
  // A wall that is faster than the particle may carry it further, so the search is then made once more.
  for (int round = 0; searches; ++round) {
    WallSearch::Scratch scratch;
    WallSearch search(view, world, spot.position, reach(found.top_speed), scratch);
    found.walls = search.run(i);
    searches = round == 0 && search.top_speed() + spare_speed / 2 > found.top_speed;
    if (searches) found.top_speed = search.top_speed() + spare_speed;
    if (first_in_step && search.nearest() < 0.3F * recipe.spacing && view.is_newborn(view.sorted_ids[i])) {
      view.away[0].spots[i].position = splat(nowhere);
      found.walls = 0;
      break;
    }
  }
  view.surroundings[i] = found;
}

}  // namespace topple::particle
