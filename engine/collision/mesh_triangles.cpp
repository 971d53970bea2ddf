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

/// One end of one triangle's edge.
struct Spoke {
  int far_point = 0;
  int place = 0;  ///< six times the triangle's index, plus the place in its `kinks`

  [[nodiscard]] int triangle() const { return place / 6; }
  [[nodiscard]] int corner() const { return place % 6 / 2; }
  [[nodiscard]] bool is_ahead() const { return place % 2 == 0; }
  [[nodiscard]] int edge() const { return is_ahead() ? corner() : previous_axis(corner()); }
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
void set_bends(std::vector<Triangle>& triangles, std::span<const Spoke> shared) {
  constexpr std::size_t most_neighbours = 8;
  for (const Spoke& spoke : shared) {
    Triangle& triangle = triangles[spoke.triangle()];
    const int edge = spoke.edge();
    float& flattest = edge == 0 ? triangle.bends.x : (edge == 1 ? triangle.bends.y : triangle.bends.z);
    for (const Spoke& other : shared.first(std::min(shared.size(), most_neighbours))) {
      if (other.place == spoke.place) continue;
      const float bend = bend_toward(triangle, edge, triangles[other.triangle()].corner(previous_axis(other.edge())));
      if (abs(bend) < abs(flattest)) flattest = bend;
    }
  }
}

/// No normal at a point leans toward any of its edges, so none leans away from one by more than that one differs from
/// the opposite of another. A few of the others are enough for a bound.
std::uint8_t kink_of(Vec3 direction, std::span<const Vec3> all) {
  constexpr std::size_t most_compared = 32;
  float least_squared = 1;
  for (const Vec3& other : all.first(std::min(all.size(), most_compared))) {
    least_squared = min(least_squared, length_squared(direction + other));
  }
  return static_cast<std::uint8_t>(std::lround(255 * sqrt(least_squared)));
}

/// The spokes of each point, next to each other: those of point i run from `starts[i]` to `starts[i + 1]`.
struct Stars {
  std::vector<Spoke> spokes;
  std::vector<int> starts;
};

Stars stars_of(const std::vector<Face>& faces, std::size_t point_count) {
  Stars stars{std::vector<Spoke>(6 * faces.size()), std::vector<int>(point_count + 1)};
  for (const Face& face : faces) {
    for (const int point : face) stars.starts[point] += 2;
  }
  std::partial_sum(stars.starts.begin(), stars.starts.end(), stars.starts.begin());
  for (int place = 0; place < std::ssize(stars.spokes); ++place) {
    Spoke spoke{0, place};
    const Face& face = faces[spoke.triangle()];
    spoke.far_point = face[spoke.is_ahead() ? next_axis(spoke.corner()) : previous_axis(spoke.corner())];
    stars.spokes[--stars.starts[face[spoke.corner()]]] = spoke;
  }
  return stars;
}

void join(std::vector<Triangle>& triangles, const std::vector<Face>& faces, const std::vector<Vec3>& points) {
  Stars stars = stars_of(faces, points.size());
  std::vector<std::span<const Spoke>> edges;
  std::vector<Vec3> directions;
  for (int point = 0; point < std::ssize(points); ++point) {
    const std::span<Spoke> star(stars.spokes.begin() + stars.starts[point],
                                stars.spokes.begin() + stars.starts[point + 1]);
    std::ranges::sort(star, {}, [](const Spoke& spoke) { return std::pair(spoke.far_point, spoke.place); });
    edges.clear();
    directions.clear();
    for (auto first = star.begin(); first != star.end(); first += std::ssize(edges.back())) {
      edges.emplace_back(first, std::ranges::upper_bound(star, first->far_point, {}, &Spoke::far_point));
      directions.push_back(normalise(points[first->far_point] - points[point]));
    }
    for (std::size_t i = 0; i < edges.size(); ++i) {
      const std::uint8_t kink = kink_of(directions[i], directions);
      for (const Spoke& spoke : edges[i]) triangles[spoke.triangle()].kinks[spoke.place % 6] = kink;
      if (point < edges[i].front().far_point) set_bends(triangles, edges[i]);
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
  join(triangles, faces, mesh.points);
  return triangles;
}

}  // namespace topple
