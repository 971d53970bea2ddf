#include "engine/collision/mesh_triangles.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <span>
#include <tuple>

#include "engine/error.h"

namespace topple {
namespace {

using Face = std::array<int, 3>;

/// For each point, the index that stands for all those equal to it.
std::vector<int> weld(const std::vector<Vec3>& points) {
  if (!std::ranges::all_of(points, [](Vec3 point) { return is_finite(point); })) {
    throw InputError("a mesh's points must be finite");
  }
  std::vector<int> order(points.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int i) { return std::tuple(points[i].x, points[i].y, points[i].z); });
  std::vector<int> welded(points.size());
  for (std::size_t i = 0; i < order.size(); ++i) {
    welded[order[i]] = i > 0 && points[order[i]] == points[order[i - 1]] ? welded[order[i - 1]] : order[i];
  }
  return welded;
}

bool has_area(Vec3 a, Vec3 b, Vec3 c) {
  const float longest_squared = max(length_squared(b - a), max(length_squared(c - b), length_squared(a - c)));
  return length(area_vector(a, b, c)) > max(1e-6F * longest_squared, 1e-14F);
}

std::vector<Face> welded_faces(const MeshShape& mesh) {
  const std::vector<int> welded = weld(mesh.points);
  std::vector<Face> faces;
  faces.reserve(mesh.faces.size());
  for (Face face : mesh.faces) {
    for (int& corner : face) {
      if (corner < 0 || corner >= std::ssize(welded)) {
        throw InputError(fmt::format("a face names point {}, but the mesh has {}", corner, welded.size()));
      }
      corner = welded[corner];
    }
    if (has_area(mesh.points[face[0]], mesh.points[face[1]], mesh.points[face[2]])) faces.push_back(face);
  }
  return faces;
}

/// One triangle's use of an edge.
struct EdgeUse {
  int high_end = 0;
  int corner = 0;  ///< three times the triangle's index, plus that of the corner where the edge starts
};

float bend_toward(const Triangle& triangle, int edge, Vec3 far_corner) {
  const Vec3 normal = normal_of(triangle);
  const Vec3 start = triangle.corner(edge);
  const Vec3 outward = normalise(cross(triangle.corner(next_axis(edge)) - start, normal));
  const Vec3 slope = normalise(Vec3{dot(far_corner - start, outward), dot(far_corner - start, normal), 0});
  // The chord between two unit vectors is twice the sine of half their angle.
  const float bend = length(slope - Vec3{1, 0, 0}) / 2;
  return bend > 0.999999F ? open_edge : sign(slope.y) * bend;
}

/// Where more than two triangles share an edge, each takes the flattest of the first few others as its neighbour.
void join(std::vector<Triangle>& triangles, std::span<const EdgeUse> uses) {
  constexpr std::size_t most_neighbours = 8;
  for (const EdgeUse& use : uses) {
    Triangle& triangle = triangles[use.corner / 3];
    const int edge = use.corner % 3;
    float& flattest = edge == 0 ? triangle.bends.x : (edge == 1 ? triangle.bends.y : triangle.bends.z);
    for (const EdgeUse& other : uses.first(std::min(uses.size(), most_neighbours))) {
      if (other.corner == use.corner) continue;
      const float bend =
          bend_toward(triangle, edge, triangles[other.corner / 3].corner(previous_axis(other.corner % 3)));
      if (abs(bend) < abs(flattest)) flattest = bend;
    }
  }
}

void set_bends(std::vector<Triangle>& triangles, const std::vector<Face>& faces, std::size_t point_count) {
  // A counting sort by the low end leaves only a handful of edges to sort at each point.
  const int use_count = 3 * static_cast<int>(faces.size());
  const auto ends_of = [&](int corner) {
    return std::minmax({faces[corner / 3][corner % 3], faces[corner / 3][next_axis(corner % 3)]});
  };
  std::vector<int> starts(point_count + 1);
  for (int corner = 0; corner < use_count; ++corner) ++starts[ends_of(corner).first];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<EdgeUse> uses(use_count);
  for (int corner = 0; corner < use_count; ++corner) {
    const auto [low, high] = ends_of(corner);
    uses[--starts[low]] = {high, corner};
  }
  for (std::size_t point = 0; point < point_count; ++point) {
    const std::span<EdgeUse> here(uses.begin() + starts[point], uses.begin() + starts[point + 1]);
    std::ranges::sort(here, {}, [](const EdgeUse& use) { return std::pair(use.high_end, use.corner); });
    for (auto first = here.begin(); first != here.end();) {
      const auto last =
          std::find_if(first, here.end(), [&](const EdgeUse& use) { return use.high_end != first->high_end; });
      join(triangles, {first, last});
      first = last;
    }
  }
}

}  // namespace

std::vector<Triangle> triangles_of(const MeshShape& mesh) {
  const std::vector<Face> faces = welded_faces(mesh);
  std::vector<Triangle> triangles;
  triangles.reserve(faces.size());
  for (const Face& face : faces)
    triangles.push_back({mesh.points[face[0]], mesh.points[face[1]], mesh.points[face[2]]});
  set_bends(triangles, faces, mesh.points.size());
  return triangles;
}

}  // namespace topple
