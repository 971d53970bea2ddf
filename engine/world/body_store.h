// The buffers of a world's bodies and shapes, filled from a scene's description.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/collision/cooked_shape.h"
#include "engine/spatial/tree_builder.h"
#include "engine/world/snapshot_room.h"
#include "engine/world/triangle_store.h"
#include "engine/world/world_view.h"

namespace topple {

/// Bodies are numbered as the kernels number them: the scene's body i is body i + 1.
class BodyStore {
 public:
  /// What the host keeps of each body.
  struct Source {
    int shape = 0;
    int first_collider = 0;
    int mesh = -1;  ///< its place in `meshes`
    float radius = huge;
    bool dynamic = false;
  };

  /// It is replaced when it changes, so that snapshots can share it.
  struct Geometry {
    HullStore hulls;
    std::vector<std::shared_ptr<const CookedShape>> shapes;
    std::vector<int> made_shapes;  ///< those with a pipeline
  };

  struct MeshSource {
    int body = 0;
    std::optional<Pose> place;  ///< none while it is parked
  };

  struct Catalogue {
    std::shared_ptr<const Geometry> geometry = std::make_shared<Geometry>();
    std::vector<Source> sources{Source{}};
    std::vector<MeshSource> meshes;
    Aabb start_bounds;
    bool all_simple = true;
  };

  struct Saved {
    Catalogue catalogue;
    BufferCopies buffers;
  };

  BodyStore(Memory& memory, Workshop& workshop, const Surface& ground);

  [[nodiscard]] Saved save();
  void restore(const Saved& saved);

  /// Whether any shape that it knows has another pipeline there.
  [[nodiscard]] bool is_reshaped_in(const Scene& scene) const;
  /// Takes in the shapes, pipelines and bodies that it has not yet seen.
  void extend(const Scene& scene);
  /// Takes the scene's numbers. The shapes stay.
  void replace(std::span<const int> ids, std::span<const Body> descriptions);

  [[nodiscard]] int count() const { return placements_.size(); }
  [[nodiscard]] int collider_count() const { return colliders_.size(); }
  [[nodiscard]] int triangle_count() const { return triangles_.triangles().size; }
  [[nodiscard]] BodyArrays body_arrays() const;
  [[nodiscard]] ShapeArrays shape_arrays() const;
  [[nodiscard]] TreeWork tree() const { return tree_.work(); }

  /// Whether the triangles changed since the last call, so that their tree must be built.
  [[nodiscard]] bool take_new_triangles() { return triangles_.take_changed(); }
  /// How many bodies were parked since the last call for starting out of reach.
  [[nodiscard]] int take_newly_parked() { return std::exchange(newly_parked_, 0); }
  [[nodiscard]] TreeWork triangle_tree() const { return triangles_.tree(); }

  [[nodiscard]] std::vector<BodyState> read_states(int first_body, int count) const;
  [[nodiscard]] Placement read_placement(int body) const { return placements_.read(body); }
  [[nodiscard]] float read_inverse_mass(int body) const { return velocities_.read(body).inverse_mass; }
  /// Colours the live links between dynamic bodies greedily, in their order. A grid then takes four colours, where the
  /// kernel's random order takes seven.
  void colour_links(std::span<Link> links);
  void release_colours(std::span<const Link> links);

  [[nodiscard]] bool is_dynamic(int body) const { return catalogue_.sources[body].dynamic; }
  /// The body's frame, in its shape's.
  [[nodiscard]] Pose frame_of(int body) const;
  [[nodiscard]] float radius_of(int body) const { return catalogue_.sources[body].radius; }
  [[nodiscard]] std::vector<float> volumes() const;
  /// Holds the place at which each body was added.
  [[nodiscard]] const Aabb& start_bounds() const { return catalogue_.start_bounds; }

 private:
  struct Batch;

  void describe(int body, const Body& description, Batch& batch);
  void write(const Batch& batch);
  void resize(int bodies, int colliders);
  void take_shapes(const Scene& scene);
  void lay_out_meshes();
  void note_new_meshes();
  void upload_hulls();
  [[nodiscard]] const CookedShape& shape_of(int body) const;
  /// Calls `use` with the buffers that last from step to step.
  template <class Use>
  auto with_lasting_buffers(const Use& use) {
    return use(placements_, previous_placements_, velocities_, properties_, activities_, appearances_, parents_,
               used_colours_, charges_, colliders_, proxies_, padded_, next_padded_);
  }

  Memory& memory_;
  SnapshotRoom room_{memory_};
  Catalogue catalogue_;
  std::vector<std::unique_ptr<Buffer<std::byte>>> hull_buffers_;
  HullTable hull_table_;
  int newly_parked_ = 0;

  Buffer<Placement> placements_{memory_};
  Buffer<Placement> previous_placements_{memory_};
  Buffer<Velocity<float>> velocities_{memory_};
  Buffer<BodyProperties> properties_{memory_};
  Buffer<Activity> activities_{memory_};
  Buffer<Appearance> appearances_{memory_};
  Buffer<int> parents_{memory_};
  Buffer<unsigned> used_colours_{memory_};
  Buffer<float> charges_{memory_};
  Buffer<Inertia<float>> inertias_{memory_};
  Buffer<Shift<float>> shifts_{memory_};
  Buffer<Coasting<float>> coastings_{memory_};
  Buffer<Quat> turns_{memory_};
  Buffer<Vec3> start_velocities_{memory_};
  Buffer<MotionSum> sums_{memory_};
  Buffer<Island> islands_{memory_};
  Buffer<int> overflow_counts_{memory_};
  Buffer<unsigned> relay_colours_{memory_};
  Buffer<std::array<Word64, 2>> claims_{memory_};
  Buffer<Push> pushes_{memory_};

  Buffer<Collider> colliders_{memory_};
  Buffer<Proxy> proxies_{memory_};
  Buffer<Aabb> padded_{memory_};
  Buffer<Aabb> next_padded_{memory_};
  Buffer<std::uint8_t> moved_{memory_};
  TreeStore tree_{memory_};
  TriangleStore triangles_;
};

}  // namespace topple
