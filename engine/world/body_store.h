// The buffers of a world's bodies and shapes, filled from a scene's description.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/collision/cooked_shape.h"
#include "engine/spatial/tree_builder.h"
#include "engine/world/world_view.h"

namespace topple {

/// Bodies are numbered as the kernels number them: the scene's body i is body i + 1.
class BodyStore {
 public:
  BodyStore(Memory& memory, const Surface& ground);

  /// Takes in the shapes and bodies that it has not yet seen.
  void extend(const Scene& scene);
  void replace(int body, const Body& description);

  [[nodiscard]] int count() const { return placements_.size(); }
  [[nodiscard]] int collider_count() const { return colliders_.size(); }
  [[nodiscard]] int triangle_count() const { return triangles_.size(); }
  [[nodiscard]] BodyArrays body_arrays() const;
  [[nodiscard]] ShapeArrays shape_arrays() const;
  [[nodiscard]] TreeWork tree() const { return tree_.work(); }

  /// Whether the triangles changed since the last call, so that their tree must be built.
  [[nodiscard]] bool take_new_triangles() { return std::exchange(new_triangles_, false); }
  [[nodiscard]] TreeWork triangle_tree() const { return triangle_tree_.work(); }

  [[nodiscard]] std::vector<BodyState> read_states() const;
  [[nodiscard]] Placement read_placement(int body) const { return placements_.read(body); }
  [[nodiscard]] float read_inverse_mass(int body) const { return velocities_.read(body).inverse_mass; }
  void release_colour(int body, int colour);

  [[nodiscard]] bool is_dynamic(int body) const { return sources_[body].dynamic; }
  /// The body's frame, in its shape's.
  [[nodiscard]] Pose frame_of(int body) const;
  [[nodiscard]] float radius_of(int body) const { return sources_[body].radius; }
  /// Holds every body's starting position.
  [[nodiscard]] const Aabb& start_bounds() const { return start_bounds_; }

 private:
  /// What the host keeps of each body.
  struct Source {
    int shape = 0;
    int first_collider = 0;
    int first_triangle = 0;
    float radius = huge;
    bool dynamic = false;
  };
  struct Batch;

  void describe(int body, const Body& description, Batch& batch);
  void write(int first_body, const Batch& batch);
  void resize(int bodies, int colliders, int triangles);
  void upload_hulls();

  Memory& memory_;
  HullStore hulls_;
  std::vector<std::unique_ptr<Buffer<std::byte>>> hull_buffers_;
  HullTable hull_table_;
  std::vector<CookedShape> shapes_;
  std::vector<Source> sources_;
  Aabb start_bounds_;
  bool all_simple_ = true;
  bool new_triangles_ = false;

  Buffer<Placement> placements_{memory_};
  Buffer<Placement> previous_placements_{memory_};
  Buffer<Velocity<float>> velocities_{memory_};
  Buffer<BodyProperties> properties_{memory_};
  Buffer<Activity> activities_{memory_};
  Buffer<Appearance> appearances_{memory_};
  Buffer<int> parents_{memory_};
  Buffer<unsigned> used_colours_{memory_};
  Buffer<Inertia<float>> inertias_{memory_};
  Buffer<Shift<float>> shifts_{memory_};
  Buffer<Substate> substates_{memory_};
  Buffer<MotionSum> sums_{memory_};
  Buffer<Island> islands_{memory_};
  Buffer<int> overflow_counts_{memory_};
  Buffer<std::array<Word64, 2>> claims_{memory_};

  Buffer<Collider> colliders_{memory_};
  Buffer<Proxy> proxies_{memory_};
  Buffer<Aabb> padded_{memory_};
  Buffer<Aabb> next_padded_{memory_};
  Buffer<std::uint8_t> moved_{memory_};
  TreeStore tree_{memory_};
  Buffer<Triangle> triangles_{memory_};
  Buffer<int> triangle_colliders_{memory_};
  TreeStore triangle_tree_{memory_};
};

}  // namespace topple
