// Runs pipelines on a back end, and keeps what they make there.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "engine/compute/span.h"
#include "engine/math/bounds.h"
#include "engine/math/rotation.h"
#include "engine/mesh/pipeline.h"
#include "engine/mesh/polygons.h"

namespace topple {

struct DrawnPoint;
struct Triangle;

struct MeshCounts {
  int points = 0;
  int half_edges = 0;
  int faces = 0;
  bool operator==(const MeshCounts&) const = default;
};

struct StepReport {
  MeshCounts counts;                  ///< after it
  float ms = 0;                       ///< when it last ran, from its first launch until the back end was idle
  bool reused = false;                ///< neither it nor a step before it had changed
  std::vector<std::string> problems;  ///< of a step that validates
};

struct MeshReport {
  int boundary_edges = 0;
  std::vector<std::string> problems;  ///< the first few of each kind, and how many more there are
};

/// All that a mesh's kernels know of it, for tests.
struct MeshDetails {
  std::vector<int> companions;
  std::vector<float> point_weights, edge_weights, face_weights;
};

struct DrawnCounts {
  int points = 0;
  int triangles = 0;
};

/// One word for each drawn triangle says what to mark on it. The side from corner c has its bits moved up by c.
namespace drawn_marks {
inline constexpr std::uint32_t edge = 1U << 0;  ///< the side is an edge of the mesh, and no diagonal
inline constexpr std::uint32_t selected_edge = 1U << 3;
inline constexpr std::uint32_t flawed_edge = 1U << 6;
inline constexpr std::uint32_t flawed_face = 1U << 9;
inline constexpr int first_weight_bit = 11;  ///< then seven bits for each corner: how strongly it is selected
}  // namespace drawn_marks

/// Where to draw to; any may be null.
struct DrawnArrays {
  DrawnPoint* points = nullptr;
  std::uint32_t* corners = nullptr;  ///< three for each triangle
  std::uint32_t* marks = nullptr;
};

/// The result of a pipeline, on the back end. It must not outlive its workshop. Whatever is derived from it is worked
/// out when first asked for, and only the functions that begin with `read` bring more than counts to the host.
class MadeMesh {
 public:
  MadeMesh() = default;
  MadeMesh(const MadeMesh&) = delete;
  MadeMesh& operator=(const MadeMesh&) = delete;
  virtual ~MadeMesh() = default;

  [[nodiscard]] virtual const std::vector<StepReport>& steps() const = 0;
  [[nodiscard]] MeshCounts counts() const { return steps().back().counts; }
  [[nodiscard]] virtual const MeshReport& report() = 0;
  [[nodiscard]] virtual Aabb bounds() = 0;

  /// Without those that have no area. Throws InputError if there are too many to collide with.
  [[nodiscard]] virtual int collider_triangles() = 0;
  virtual void write_collider(const Pose& place, int collider, Triangle* triangles, int* colliders) = 0;

  [[nodiscard]] virtual DrawnCounts drawn_counts() = 0;
  /// To the back end's own memory, such as mapped SharedBuffers.
  virtual void write_drawn(const DrawnArrays& to) = 0;
  virtual void read_drawn(const DrawnArrays& to) = 0;

  [[nodiscard]] virtual Polygons read_polygons() = 0;
  [[nodiscard]] virtual Polygons read_triangles() = 0;
  [[nodiscard]] virtual MeshDetails read_details() = 0;
};

class Workshop {
 public:
  Workshop() = default;
  Workshop(const Workshop&) = delete;
  Workshop& operator=(const Workshop&) = delete;
  virtual ~Workshop() = default;

  /// Runs only the steps after those that it shares with a mesh that is still held or was made lately. Throws
  /// InputError, naming the step, for one whose result would be too large.
  [[nodiscard]] virtual std::shared_ptr<MadeMesh> make(const Pipeline& pipeline) = 0;
  /// Lets go of the meshes made lately.
  virtual void forget() = 0;
  /// All that has gone between the host and the back end, for any purpose.
  [[nodiscard]] virtual std::size_t bytes_copied() const = 0;
};

/// Each back end instantiates it once.
template <class E>
std::unique_ptr<Workshop> attach_workshop(E& run);

}  // namespace topple
