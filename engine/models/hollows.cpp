#include "engine/models/hollows.h"

#include <algorithm>
#include <map>

#include "engine/models/wrap.h"

namespace topple::models {
namespace {

constexpr int most_samples = 1000;

float distance_to_hull(const HullPolygons& hull, Vec3 point, Vec3 direction) {
  float distance = huge;
  for (std::size_t face = 0; face < hull.faces.size(); ++face) {
    const float approach = dot(hull.normals[face], direction);
    if (approach > 1e-3F) distance = min(distance, (offset_of(hull, face) - dot(hull.normals[face], point)) / approach);
  }
  return distance;
}

/// A flat face at right angles to an axis that borders much of the air, such as the floor of a cup or the underside of
/// a table. A cut along it leaves no sliver.
std::optional<Cut> cut_along_face(std::span<const Hollow> hollows, const Aabb& bounds, bool two_sided, float total) {
  constexpr float least_share = 0.12F;
  const float grain = 1e-4F * greatest(bounds.high - bounds.low);
  std::map<std::pair<int, int>, float> volumes;
  std::optional<Cut> best;
  float most = least_share * total;
  for (const Hollow& hollow : hollows) {
    for (int axis = 0; axis < 3; ++axis) {
      const float at = hollow.point[axis];
      if (abs(hollow.outward[axis]) < 0.99999F || min(at - bounds.low[axis], bounds.high[axis] - at) < grain) continue;
      float& volume = volumes[{axis, static_cast<int>((at - bounds.low[axis]) / grain)}];
      volume += hollow.volume;
      if (volume <= most) continue;
      most = volume;
      best = Cut{axis, at};
      if (two_sided) best->side_of_plane = hollow.outward[axis] < 0 ? 1 : 0;
    }
  }
  return best;
}

}  // namespace

std::vector<Hollow> find_hollows(std::span<const Facet> facets, const HullPolygons& hull, float depth, bool two_sided) {
  double total = 0;
  for (const Facet& facet : facets) total += area_of(facet);
  std::vector<Hollow> hollows;
  double area = 0;
  for (const Facet& facet : facets) {
    // A large facet stands for itself, and one of many small ones for them all.
    area += area_of(facet);
    if (area < total / most_samples && facets.size() > most_samples) continue;
    const Vec3 point = (facet.corners[0] + facet.corners[1] + facet.corners[2]) / 3;
    const float ahead = distance_to_hull(hull, point, facet.normal);
    const float behind = two_sided ? distance_to_hull(hull, point, -facet.normal) : 0;
    const float gap = max(ahead, behind);
    if (gap > depth && area > 0) {
      hollows.push_back({point, ahead >= behind ? facet.normal : -facet.normal, gap * static_cast<float>(area)});
    }
    area = 0;
  }
  return hollows;
}

Cut choose_cut(std::span<const Hollow> hollows, const Aabb& bounds, bool two_sided) {
  float total = 0;
  for (const Hollow& hollow : hollows) total += hollow.volume;
  if (const auto cut = cut_along_face(hollows, bounds, two_sided, total)) return *cut;
  Vec3 middle;
  for (const Hollow& hollow : hollows) middle += hollow.point * (hollow.volume / total);
  // Cut across the axis along which the hollow's sides most face each other; failing that, across the longest.
  const Vec3 size = bounds.high - bounds.low;
  Vec3 facing = size * 0.01F;
  for (const Hollow& hollow : hollows) facing += (middle - hollow.point) * hollow.outward * (hollow.volume / total);
  const int axis = std::ranges::max({0, 1, 2}, {}, [&](int i) { return facing[i]; });
  const float margin = size[axis] / 10;
  return {axis, clamp(middle[axis], bounds.low[axis] + margin, bounds.high[axis] - margin)};
}

}  // namespace topple::models
