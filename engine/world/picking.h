// Rays at a world between steps.
#pragma once

#include <optional>
#include "engine/collision/ray_query.h"
#include "engine/collision/reach.h"
#include "engine/simulation.h"
#include "engine/spatial/tree_builder.h"

namespace topple {

template <class E>
void fit_tree_to_bodies(E& run, const WorldView& world, const TreeWork& tree, Span<Aabb> boxes, bool reorder) {
  run.for_each("tight bounds", {boxes.size}, [=] TOPPLE_HD(int i) {
    const Collider& collider = world.shapes.colliders[i];
    const bool absent =
        collider.convex.type == ConvexType::plane || world.bodies.activities[collider.body].life == Life::parked;
    boxes[i] = absent ? Aabb{} : reach_of(world, collider, false).box;
  });
  if (reorder) order_tree(run, tree, boxes);
  run.together("refit tree", boxes.size, RefitTree{tree.tree, boxes});
}

template <class E>
void pick(E& run, const WorldView& world, const Ray& ray, WorldHit* hit) {
  run.for_each("cast ray", {1}, [=] TOPPLE_HD(int) {
    *hit = cast_ray(world, widen(ray.origin), ray.direction, huge, [](int) { return true; });
  });
}

/// The step's own tree holds where the bodies were expected to go. This one holds where they are.
template <class E>
class Picker {
 public:
  explicit Picker(E& run) : run_(run) {}

  void note_edit() { fitted_step_ = -1; }

  /// The world is at rest, after `step` steps.
  [[nodiscard]] std::optional<RayHit> cast(WorldView world, std::int64_t step, const Ray& ray) {
    if (fitted_step_ != step) {
      const bool reorder = fitted_step_ < 0 || fitted_step_ / steps_per_order != step / steps_per_order;
      boxes_.reset(world.shapes.colliders.size);
      tree_.resize(boxes_.size());
      fit_tree_to_bodies(run_, world, tree_.work(), boxes_.span(), reorder);
      fitted_step_ = step;
    }
    world.shapes.tree = tree_.work().tree;
    pick(run_, world, ray, hit_.data());
    const WorldHit hit = hit_.read(0);
    if (hit.body < 0) return std::nullopt;
    return RayHit{hit.body - 1, hit.distance, hit.normal};
  }

 private:
  static constexpr int steps_per_order = 30;

  E& run_;
  std::int64_t fitted_step_ = -1;
  Buffer<Aabb> boxes_{run_};
  TreeStore tree_{run_};
  Buffer<WorldHit> hit_{run_, 1};
};

}  // namespace topple
