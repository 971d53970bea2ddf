// The triangles of a world's static meshes. They follow wholly from a list of which mesh stands where, so a snapshot
// keeps that list and no triangle.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/collision/cooked_shape.h"
#include "engine/mesh/workshop.h"
#include "engine/spatial/tree_builder.h"

namespace topple {

struct PlacedMesh {
  std::shared_ptr<const CookedShape> shape;
  int collider = 0;
  std::optional<Pose> place;  ///< none while it is parked
  bool operator==(const PlacedMesh&) const = default;
};

class TriangleStore {
 public:
  TriangleStore(Memory& memory, Workshop& workshop) : memory_(memory), workshop_(workshop) {}

  /// Writes the triangles of those that have changed or shifted. If it throws InputError, nothing has changed.
  void lay_out(const std::vector<PlacedMesh>& meshes);
  /// Whether they changed since the last call, so that their tree must be built.
  [[nodiscard]] bool take_changed() { return std::exchange(changed_, false); }

  [[nodiscard]] Span<Triangle> triangles() const { return triangles_.span(); }
  [[nodiscard]] Span<int> colliders() const { return colliders_.span(); }
  [[nodiscard]] TreeWork tree() const { return tree_.work(); }

 private:
  struct Laid {
    PlacedMesh mesh;
    std::shared_ptr<MadeMesh> made;
    int first = 0;
  };

  std::shared_ptr<MadeMesh> make(const Pipeline& pipeline);
  void write(const Laid& laid);

  Memory& memory_;
  Workshop& workshop_;
  std::vector<Laid> laid_;
  bool changed_ = false;
  Buffer<Triangle> triangles_{memory_};
  Buffer<int> colliders_{memory_};
  TreeStore tree_{memory_};
};

template <class E>
void build_triangle_tree(E& run, Span<Triangle> triangles, const TreeWork& tree) {
  const Buffer<Aabb> scratch(run, triangles.size, pooled);
  const Span<Aabb> boxes = scratch.span();
  run.for_each("triangle bounds", {boxes.size}, [=] TOPPLE_HD(int i) { boxes[i] = bounds_of(triangles[i]); });
  order_tree(run, tree, boxes);
  run.together("refit tree", boxes.size, RefitTree{tree.tree, boxes});
}

}  // namespace topple
