#include "engine/scene/triangulate.h"

#include <algorithm>

namespace topple {
namespace {

using Face = std::array<int, 3>;

Face corner_of(std::span<const int> ring, std::size_t at) {
  return {ring[(at + ring.size() - 1) % ring.size()], ring[at], ring[(at + 1) % ring.size()]};
}

Vec3 normal_of(std::span<const Vec3> points, std::span<const int> ring) {
  const Vec3 first = points[ring[0]];
  Vec3 area;
  for (std::size_t i = 2; i < ring.size(); ++i) area += cross(points[ring[i - 1]] - first, points[ring[i]] - first);
  return normalise(area);
}

/// Whether the corner is convex and covers no other, so that it can be cut off.
bool is_ear(std::span<const Vec3> points, std::span<const int> ring, Face corner, Vec3 normal) {
  const Vec3 a = points[corner[0]];
  const Vec3 b = points[corner[1]];
  const Vec3 c = points[corner[2]];
  const auto turn = [&](Vec3 from, Vec3 to, Vec3 point) { return dot(cross(to - from, point - from), normal); };
  const auto covered = [&](int other) {
    const Vec3 p = points[other];
    return p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0;
  };
  return turn(a, b, c) > 0 && std::ranges::none_of(ring, covered);
}

}  // namespace

void add_polygon(MeshShape& mesh, std::span<const int> corners) {
  const Vec3 normal = normal_of(mesh.points, corners);
  std::vector<int> ring(corners.begin(), corners.end());
  while (ring.size() > 3) {
    // A polygon that crosses itself or has no area may have no ear, and then loses its first corner.
    std::size_t ear = ring.size() - 1;
    while (ear > 0 && !is_ear(mesh.points, ring, corner_of(ring, ear), normal)) --ear;
    mesh.faces.push_back(corner_of(ring, ear));
    ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(ear));
  }
  mesh.faces.push_back({ring[0], ring[1], ring[2]});
}

}  // namespace topple
