#include "app/editor/overlaps.h"

#include <algorithm>

#include "app/render/shape_bounds.h"
#include "engine/collision/collide.h"
#include "engine/collision/queries.h"
#include "engine/mesh/on_host.h"

namespace topple::app {
namespace {

/// Resting bodies sink a little into each other, so less than this share of the thinner one does not count.
constexpr float allowance = 0.1F;

struct PlacedPiece {
  Convex convex;
  Pose pose;
  float inner_radius = 0;
  Aabb bounds;
};

PlacedPiece place(const CookedPiece& piece, const Pose& mass_frame) {
  const Pose pose = mass_frame * piece.pose;
  return {piece.convex, pose, piece.inner_radius, shift(bounds_of(piece.convex, pose.rotation), pose.position)};
}

bool reach_into(PlacedPiece a, PlacedPiece b, const HullTable& table) {
  if (a.convex.type > b.convex.type) std::swap(a, b);
  const Pose b_in_a = inverse(a.pose) * b.pose;
  const Manifold manifold = is_simple_pair(a.convex.type, b.convex.type)
                                ? collide_simple(a.convex, b.convex, b_in_a, 0)
                                : collide_general(a.convex, b.convex, table, b_in_a, 0);
  return deepest_of(manifold) < -allowance * min(a.inner_radius, b.inner_radius);
}

/// In order along X, so that those near a box are found by bisection.
class PieceRow {
 public:
  explicit PieceRow(std::vector<PlacedPiece> pieces) : pieces_(std::move(pieces)) {
    std::ranges::sort(pieces_, {}, left_of);
    for (const PlacedPiece& piece : pieces_) {
      bounds_ = merge(bounds_, piece.bounds);
      widest_ = max(widest_, size_of(piece.bounds).x);
    }
  }

  template <class Test>
  [[nodiscard]] bool any_in(const Aabb& box, const Test& test) const {
    if (!overlaps(box, bounds_)) return false;
    const auto first = std::ranges::lower_bound(pieces_, box.low.x - widest_, {}, left_of);
    const auto end = std::ranges::upper_bound(pieces_, box.high.x, {}, left_of);
    return std::any_of(first, end,
                       [&](const PlacedPiece& piece) { return overlaps(box, piece.bounds) && test(piece); });
  }

 private:
  static float left_of(const PlacedPiece& piece) { return piece.bounds.low.x; }

  std::vector<PlacedPiece> pieces_;
  Aabb bounds_;
  float widest_ = 0;
};

bool meets(const PieceRow& row, const CookedShape& shape, const Pose& pose, const HullTable& table) {
  const Pose frame = pose * shape.mass_frame;
  const auto piece_meets = [&](const CookedPiece& cooked) {
    const PlacedPiece own = place(cooked, frame);
    return row.any_in(own.bounds, [&](const PlacedPiece& piece) { return reach_into(own, piece, table); });
  };
  const auto triangle_meets = [&](const Triangle& local) {
    const Triangle triangle = frame * local;
    return row.any_in(bounds_of(triangle), [&](const PlacedPiece& piece) {
      return deepest_of(collide_triangle(triangle, piece.convex, table, piece.pose, 0)) <
             -allowance * piece.inner_radius;
    });
  };
  return std::ranges::any_of(shape.pieces, piece_meets) || std::ranges::any_of(shape.triangles, triangle_meets);
}

}  // namespace

const CookedShape& Overlaps::cooked(const Shape& shape, int key, Workshop& workshop) {
  const bool may_change = key < 0 || pipeline_of(shape) != nullptr;
  const auto found = shapes_.find(key);
  if (found != shapes_.end() && (!may_change || found->second.first == shape)) return found->second.second;
  CookedShape result = cook(shape, hulls_);
  if (result.pipeline) {
    // A larger one is not worth bringing to the host just to tint a ghost.
    constexpr int most_triangles = 200'000;
    const std::shared_ptr<MadeMesh> made = workshop.make(result.pipeline);
    if (made->drawn_counts().triangles <= most_triangles) result = cook(listed_shape(*made), hulls_);
  }
  return shapes_.insert_or_assign(key, std::pair{may_change ? shape : Shape{}, std::move(result)}).first->second.second;
}

void Overlaps::catch_up(const LiveScene& live) {
  const std::size_t kept = live.kept_since(edition_, {.shapes = radii_.size()}).shapes;
  if (kept == 0) *this = {};
  shapes_.erase(shapes_.lower_bound(static_cast<int>(kept)), shapes_.end());
  radii_.resize(kept);
  radii_.resize(live.scene.shapes.size(), -1);
  edition_ = live.edition;
}

float Overlaps::radius_of(const Scene& scene, int shape) {
  if (radii_[shape] >= 0) return radii_[shape];
  const Aabb box = bounds_of(scene.shapes[shape]);
  const float radius = length(max(abs(box.low), abs(box.high)));
  if (pipeline_of(scene.shapes[shape]) == nullptr) radii_[shape] = radius;
  return radius;
}

bool Overlaps::test(const LiveScene& live, std::span<const BodyState> states, const Scene& contents, const Move& move) {
  catch_up(live);
  // Cooking is what takes long, so boxes first rule out most of the bodies on either side.
  const std::vector<Aabb> shape_boxes = bounds_of_shapes(contents);
  const auto box_of = [&](const Body& body) {
    return bounds_of(shape_boxes[body.shape], pose_of(move.carry(body.start)));
  };
  Aabb all;
  for (const Body& body : contents.bodies) all = merge(all, box_of(body));
  std::vector<std::pair<int, Aabb>> near;
  Aabb all_near;
  for (int id = 0; id < std::ssize(states); ++id) {
    const Vec3 position = narrow(states[id].position);
    const Aabb around = inflate({position, position}, radius_of(live.scene, live.scene.bodies[id].shape));
    if (!states[id].parked && overlaps(around, all)) all_near = merge(all_near, near.emplace_back(id, around).second);
  }

  Workshop& workshop = live.simulation->workshop();
  std::vector<PlacedPiece> pieces;
  std::vector<const CookedShape*> shapes(contents.shapes.size());
  for (const Body& body : contents.bodies) {
    if (const Aabb box = box_of(body); box.low.y >= 0 && !overlaps(box, all_near)) continue;
    const CookedShape*& shape = shapes[body.shape];
    if (shape == nullptr) shape = &cooked(contents.shapes[body.shape], -1 - body.shape, workshop);
    for (const CookedPiece& piece : shape->pieces)
      pieces.push_back(place(piece, pose_of(move.carry(body.start)) * shape->mass_frame));
  }
  const PlacedPiece ground{{ConvexType::plane}, {}, huge, {}};
  const auto is_sunk = [&](const PlacedPiece& piece) { return reach_into(ground, piece, table_of(hulls_)); };
  if (live.scene.ground && std::ranges::any_of(pieces, is_sunk)) return true;

  const PieceRow row(std::move(pieces));
  return std::ranges::any_of(near, [&](const auto& body) {
    const auto& [id, around] = body;
    if (!row.any_in(around, [](const PlacedPiece&) { return true; })) return false;
    const int shape = live.scene.bodies[id].shape;
    const CookedShape& own = cooked(live.scene.shapes[shape], shape, workshop);
    return meets(row, own, pose_of(states[id]), table_of(hulls_));
  });
}

}  // namespace topple::app
