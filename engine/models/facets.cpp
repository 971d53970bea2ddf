#include "engine/models/facets.h"

#include <algorithm>

#include "engine/models/mesh_tools.h"

namespace topple::models {
namespace {

constexpr std::size_t run_length = 16;

/// Adds the part of a facet whose `heights` are not negative.
void add_clipped(std::vector<Facet>& side, const Facet& facet, Vec3 heights) {
  std::array<Vec3, 4> corners;
  int count = 0;
  for (int i = 0; i < 3; ++i) {
    const int next = (i + 1) % 3;
    if (heights[i] >= 0) corners[count++] = facet.corners[i];
    if (sign(heights[i]) * heights[next] < 0 && heights[i] != 0) {
      const float share = heights[i] / (heights[i] - heights[next]);
      corners[count++] = mul_add(facet.corners[next] - facet.corners[i], share, facet.corners[i]);
    }
  }
  for (int i = 2; i < count; ++i) side.push_back({{corners[0], corners[i - 1], corners[i]}, facet.normal});
}

/// Whether a line along some axis through the point meets the box.
bool lines_meet(const Aabb& box, Vec3 point) {
  const Vec3 outside = max(box.low - point, point - box.high);
  return static_cast<int>(outside.x > 0) + static_cast<int>(outside.y > 0) + static_cast<int>(outside.z > 0) <= 1;
}

/// Counts a facet, by the way that it faces, for each of the six rays from the point that passes through it.
void count_crossings(const Facet& facet, Vec3 point, std::array<int, 6>& crossings) {
  const Position a = widen(facet.corners[0]) - widen(point);
  const Position b = widen(facet.corners[1]) - widen(point);
  const Position c = widen(facet.corners[2]) - widen(point);
  const std::array<Position, 3> sides{cross(a, b), cross(b, c), cross(c, a)};
  const bool behind = dot(sides[0], c) > 0;
  for (int axis = 0; axis < 3; ++axis) {
    const auto [low, high] = std::minmax({sides[0][axis], sides[1][axis], sides[2][axis]});
    if (low > 0 || high < 0) crossings[2 * axis + static_cast<int>((low > 0) == behind)] += behind ? 1 : -1;
  }
}

}  // namespace

float area_of(const Facet& facet) {
  return length(cross(facet.corners[1] - facet.corners[0], facet.corners[2] - facet.corners[0])) / 2;
}

std::vector<Facet> facets_of(const MeshShape& mesh, bool inside_out) {
  std::vector<Facet> facets;
  facets.reserve(mesh.faces.size());
  for (const auto& [a, b, c] : mesh.faces) {
    const std::array corners{mesh.points[a], mesh.points[inside_out ? c : b], mesh.points[inside_out ? b : c]};
    const Position normal = cross(widen(corners[1] - corners[0]), widen(corners[2] - corners[0]));
    const double size = std::sqrt(length_squared(normal));
    if (size > 0) facets.push_back({corners, narrow(normal / size)});
  }
  return facets;
}

std::array<std::vector<Facet>, 2> split(std::span<const Facet> facets, const Cut& cut, float tolerance) {
  std::array<std::vector<Facet>, 2> sides;
  const auto height = [&](Vec3 point) {
    const float above = point[cut.axis] - cut.at;
    return abs(above) <= tolerance ? 0 : above;
  };
  for (const Facet& facet : facets) {
    const Vec3 heights{height(facet.corners[0]), height(facet.corners[1]), height(facet.corners[2])};
    if (heights == Vec3{}) sides[cut.side_of_plane.value_or(facet.normal[cut.axis] < 0 ? 1 : 0)].push_back(facet);
    if (least(heights) < 0) add_clipped(sides[0], facet, -heights);
    if (greatest(heights) > 0) add_clipped(sides[1], facet, heights);
  }
  return sides;
}

Interior::Interior(std::vector<Facet> facets) : facets_(std::move(facets)) {
  run_bounds_.resize((facets_.size() + run_length - 1) / run_length);
  for (std::size_t i = 0; i < facets_.size(); ++i) {
    run_bounds_[i / run_length] = merge(run_bounds_[i / run_length], bounds_of(facets_[i].corners));
  }
}

bool Interior::holds(Vec3 point) const {
  std::array<int, 6> crossings{};
  for (std::size_t run = 0; run < run_bounds_.size(); ++run) {
    if (!lines_meet(run_bounds_[run], point)) continue;
    for (std::size_t i = run * run_length; i < std::min((run + 1) * run_length, facets_.size()); ++i) {
      if (lines_meet(bounds_of(facets_[i].corners), point)) count_crossings(facets_[i], point, crossings);
    }
  }
  return std::ranges::count(crossings, 0) == 0;
}

}  // namespace topple::models
